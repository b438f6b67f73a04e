import { type Config, hasHandler, rulesOn } from "../config/resolve";
import type { Nudge } from "../config/schema/nudge";
import { countsPrompts } from "./nudges/fire";
import { FILE_TOOLS } from "./review/file-change";
import { listOf } from "./shell/match";

/** A mark of an event to which the rules may have something to say. It errs on the side of yes. */
export interface Cue {
  readonly event: string;
  /** The call is of one of these tools. */
  readonly tools?: readonly string[];
  /** Its shell line holds all of these. */
  readonly words?: readonly string[];
}

/** These keep state or tell of the rule files, whatever the rules are, and come at most once a turn. */
const ALWAYS = ["SessionStart", "SessionEnd", "Stop"];

export function cuesOf(config: Config): Cue[] {
  const onBash = (...words: string[]): Cue => ({ event: "PreToolUse", tools: ["Bash"], words });
  const masks = rulesOn(config, "tool-output").flatMap(({ mask }) => mask ?? []);
  const cues: [applies: boolean, ...cues: Cue[]][] = [
    [true, ...ALWAYS.map((event) => ({ event }))],
    [
      rulesOn(config, "display", "response").length > 0 || hasHandler(config, "MessageDisplay"),
      { event: "MessageDisplay" },
    ],
    [
      rulesOn(config, "prompt").length > 0 || config.nudges.some(countsPrompts),
      { event: "UserPromptSubmit" },
    ],
    [rulesOn(config, "tool-output").length > 0, { event: "PostToolUse" }, { event: "UserPromptSubmit" }],
    [rulesOn(config, "file", "tool-output").length > 0, { event: "PreToolUse", tools: FILE_TOOLS }],
    [masks.length > 0, ...masks.map((mask) => onBash(mask))],
    [rulesOn(config, "commit").length > 0, { event: "PreToolUse" }],
  ];
  return [
    ...cues.flatMap(([applies, ...some]) => (applies ? some : [])),
    ...config.nudges.flatMap(cuesOfNudge),
  ];
}

function cuesOfNudge({ event, when: { tool, runs } = {}, throttle }: Nudge): Cue[] {
  // An event that does not match ends a streak, so it matters too.
  if (throttle?.persistsFor) return [{ event }];
  const isLiteral = (text: string): boolean => !/[*\\]/.test(text);
  if (runs)
    return listOf(runs).map((each) => ({
      event,
      tools: ["Bash"],
      words: each.split(/[\s*\\]+/),
    }));
  const tools = listOf(tool).flatMap((each) => each.split("|"));
  return [{ event, tools: tool && tools.every(isLiteral) ? tools : undefined }];
}
