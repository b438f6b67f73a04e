import type { Nudge } from "../engine/nudges/nudge";
import { quote } from "../engine/text/quote";
import type { Entry } from "./entry";
import { authorOf, mergedValue, type Validated } from "./merge";
import { packWith } from "./packs/members";
import { advise, type Problem } from "./problem";
import { NUDGE_EVENT_TYPES, type NudgeEntry, nudgeKeys, nudgeSchema, PATTERN_NAMES } from "./schema/nudge";
import { conditionProblems } from "./validate-conditions";

const SCHEMAS = new Map<unknown, ReturnType<typeof nudgeSchema>>();
function schemaOf(pattern: unknown): ReturnType<typeof nudgeSchema> | undefined {
  const known = PATTERN_NAMES.find((name) => name === pattern);
  if (known && !SCHEMAS.has(known)) SCHEMAS.set(known, nudgeSchema(known));
  return SCHEMAS.get(pattern);
}

export function unknownNudgeKeys(entry: Entry, merged: Readonly<Record<string, unknown>>): Problem[] {
  return entry.unknownKeys(
    [],
    [...new Set(["pattern", ...Object.keys((schemaOf(merged.pattern) ?? nudgeKeys()).shape)])],
  );
}

export function validateNudge(entries: readonly Entry[]): Validated<Nudge> {
  const value = mergedValue(entries);
  const schema = schemaOf(value.pattern);
  if (!schema) {
    if (value.pattern === undefined && (value.enabled === false || packWith("nudges", value.id)))
      return { problems: [] };
    const what =
      typeof value.pattern === "string"
        ? `Unknown pattern ${quote(value.pattern)}.`
        : 'This nudge needs a "pattern".';
    return {
      problems: [
        authorOf(entries, "pattern").problem(["pattern"], `${what} ${advise(value.pattern, PATTERN_NAMES)}`),
      ],
    };
  }
  const parsed = schema.safeParse(value);
  if (!parsed.success)
    return { problems: parsed.error.issues.map((issue) => authorOf(entries, issue.path[0]).explain(issue)) };

  const entry = parsed.data as unknown as NudgeEntry;
  const problems = [
    ...conditionProblems(authorOf(entries, "when"), "nudges", entry.when, {
      call: entry.event.endsWith("ToolUse") ? undefined : 'Add "event": "PreToolUse".',
      reply: entry.event === "Stop" ? undefined : 'Add "event": "Stop".',
    }),
    ...authorOf(entries, "throttle").unknownKeys(
      ["throttle"],
      Object.keys(nudgeKeys().shape.throttle.unwrap().shape),
    ),
    ...faultsOf(entry).map(([key, message]) => authorOf(entries, key).problem([key], message)),
  ];
  const nudge = { ...entry, origin: authorOf(entries, "pattern").origin, on: NUDGE_EVENT_TYPES[entry.event] };
  if (!entry.enabled || problems.length > 0) return { problems };
  return { result: nudge, problems: missingCondition(entry, entries) };
}

/** A gate with no condition works, but it is rarely what was meant. */
function missingCondition(
  { pattern, when = {}, event, decision, run }: NudgeEntry,
  entries: readonly Entry[],
): Problem[] {
  if (pattern !== "gate" || Object.keys(when).some((key) => key !== "ignoreCase")) return [];
  const verb = decision === "ask" ? "asks before" : "stops";
  const message =
    event === "UserPromptSubmit"
      ? 'This gate has no condition, so it stops every prompt. Say which to stop with "matches" in "when".'
      : [
          `This gate has no condition, so it ${verb} every tool call.`,
          run && `Copydesk also runs ${quote(run)} each time.`,
          'Name the command to stop with "runs" in "when". If you mean every call, set "tool" there to *.',
        ]
          .filter(Boolean)
          .join(" ");
  const key = mergedValue(entries).when ? "when" : "pattern";
  return [{ ...authorOf(entries, key).problem([key], message), severity: "warning" }];
}

function faultsOf({
  pattern,
  event,
  message,
  title = "",
  run,
  decision,
}: NudgeEntry): [key: string, message: string][] {
  const faults: [boolean, string, string | undefined][] = [
    [pattern === "inject" && !message && !run, "message", 'An inject needs "message" or "run". Add one.'],
    [
      pattern === "gate" && event !== "PreToolUse" && (event !== "UserPromptSubmit" || decision === "ask"),
      "event",
      "A gate can deny a PreToolUse or a UserPromptSubmit, and ask only on the first.",
    ],
    [
      event === "SessionEnd" && pattern !== "side-effect",
      "event",
      "Nobody reads a message at SessionEnd. Choose another event.",
    ],
    [
      !run && `${message ?? ""}${title}`.includes("{output}"),
      "message",
      '{output} is what "run" prints. Add "run".',
    ],
  ];
  return faults.flatMap(([applies, key, fault]): [string, string][] =>
    applies && fault ? [[key, fault]] : [],
  );
}
