import type { Cue } from "../../engine/subscriptions";
import { ownFolder } from "./places";

// Most of the client's events concern no rule. The engine leaves a note of those that may, so that the bridge
// can stay silent without loading the engine or asking a host.

export interface CueSheet {
  readonly version: 1;
  /** It holds only for this release, and for exactly these paths and texts. */
  readonly release: string;
  readonly files: readonly (readonly [path: string, text: string | undefined])[];
  readonly cues: readonly Cue[];
}

/** Only the client's frequent events are ever passed over. */
const PASSABLE = ["PreToolUse", "PostToolUse", "UserPromptSubmit", "MessageDisplay"];

/** Two sets of files with one name only cost each other their sheet. */
export function cueSheetPath(configDir: string, paths: readonly string[]): string {
  let hash = 0;
  for (const character of paths.join()) hash = (Math.imul(hash, 31) + character.charCodeAt(0)) >>> 0;
  return `${ownFolder(configDir)}/state/cues/${hash}`;
}

export function isCued(cues: readonly Cue[], event: Readonly<Record<string, unknown>>): boolean {
  const { hook_event_name: name, tool_name: tool, tool_input: input } = event;
  if (!PASSABLE.includes(String(name))) return true;
  const line = String((input as { command?: unknown } | null | undefined)?.command);
  // Quotes can split a word, and an expansion or an escape can spell any.
  const holds = (word: string): boolean => /[$`\\]/.test(line) || unquoted(line).includes(unquoted(word));
  return cues.some(
    ({ event: cued, tools, words = [] }) =>
      cued === name && (tools?.includes(String(tool)) ?? true) && words.every(holds),
  );
}

const unquoted = (text: string): string => text.replace(/['"]/g, "");
