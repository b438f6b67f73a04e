import type { TranscriptFormat } from "../../agents/adapter";
import type { ContextUse } from "../../assist/meter";
import type { AgentEvent } from "../../engine/events/event";
import type { Caller } from "../protocol/messages";
import { isInside } from "../protocol/places";
import type { State } from "./state";

// Every route reports how full each session's context is, so that a window can measure a prompt against it.

interface StoredContextUse extends ContextUse {
  readonly cwd: string;
  readonly at: number;
}

const WINDOWS = { usual: 200_000, large: 1_000_000 };

/** Stores it at a session's start and after each turn, and removes it at the session's end. */
export async function recordContextUse(
  event: AgentEvent,
  caller: Caller,
  state: State,
  format?: TranscriptFormat,
): Promise<void> {
  if (event.type === "session-end") return state.delete("context", caller.sessionId);
  if (event.type !== "turn-end" && event.type !== "session-start") return;
  const use = await contextUseOf(caller, state, format);
  if (!use) return;
  const window = (event.type === "turn-end" ? event.contextWindow : undefined) ?? use.window;
  const stored: StoredContextUse = { ...use, window, cwd: caller.cwd, at: Date.now() };
  await state.set("context", caller.sessionId, JSON.stringify(stored));
}

/** A transcript does not say how large the window is, so that is the last size known, or else a guess. */
export async function contextUseOf(
  caller: Caller,
  state: State,
  format?: TranscriptFormat,
): Promise<ContextUse | undefined> {
  if (caller.context) return caller.context;
  const request = await format?.lastRequest?.(caller.transcriptPath ?? "");
  if (!request) return undefined;
  const stored = JSON.parse(
    (await state.get("context", caller.sessionId)) ?? "{}",
  ) as Partial<StoredContextUse>;
  return {
    ...request,
    window: stored.window ?? (request.tokens > WINDOWS.usual ? WINDOWS.large : WINDOWS.usual),
  };
}

/** Of the sessions in a folder, the one that was active last. */
export async function latestContext(state: State, folder: string): Promise<ContextUse | undefined> {
  const stored = (await state.values("context")).map((text) => JSON.parse(text) as StoredContextUse);
  return stored.filter(({ cwd }) => isInside(folder, cwd)).sort((a, b) => b.at - a.at)[0];
}
