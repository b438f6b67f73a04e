import { patternFault } from "../engine/checks/patterns";
import type { Conditions } from "../engine/conditions/conditions";
import type { ListName } from "../engine/config";
import type { Entry, JsonPath } from "./entry";
import type { Problem } from "./problem";
import { conditionNames } from "./schema/conditions";

const DEEPEST_NOT = 2;

/** The mistakes in a `when` that a schema cannot express. `lacks` says what its event does not have. */
export function conditionProblems(
  entry: Entry,
  list: ListName,
  when: Conditions | undefined,
  lacks: { readonly call?: string; readonly reply?: string },
  path: JsonPath = ["when"],
): Problem[] {
  if (!when) return [];
  const onCall = (["tool", "runs", "does", "writes", "weakensTests"] as const).find(
    (key) => when[key] !== undefined,
  );
  const inner = conditionProblems(entry, list, when.not, lacks, [...path, "not"]);
  const faults: [key: string, message: string | false | undefined][] = [
    [onCall ?? "", onCall && lacks.call && `"${onCall}" holds only for a tool call. ${lacks.call}`],
    [
      "shorterThan",
      when.shorterThan !== undefined && lacks.reply && `"shorterThan" is about a reply. ${lacks.reply}`,
    ],
    [
      "with",
      when.with !== undefined && when.runs === undefined && '"with" names arguments of "runs". Add "runs".',
    ],
    [
      "exists",
      when.exists !== undefined && when.writes === undefined && '"exists" narrows "writes". Add "writes".',
    ],
    ["matches", when.matches && patternFault(when.matches)],
    ["asked", when.asked && patternFault(when.asked)],
    [
      "not",
      inner.length === 0 &&
        when.not &&
        Object.keys(when.not).length === 0 &&
        'An empty "not" never holds. Give it a condition, or remove it.',
    ],
  ];
  return [
    // A misspelt condition would be no condition, and a gate would then stop every call.
    ...entry.unknownKeys(path, [...conditionNames(list), ...(path.length > DEEPEST_NOT ? [] : ["not"])]),
    ...faults.flatMap(([key, message]) => (message ? entry.problem([...path, key], message) : [])),
    ...inner,
  ];
}
