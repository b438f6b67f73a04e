import { wordsOf } from "../../engine/checks/patterns";
import { isJsonObject, type JsonObject } from "../../engine/json";
import { EFFECTS } from "../../engine/shell/effects";
import { alternatives } from "../../engine/text/quote";
import { amount, code, joined, lookUp, plain, textsOf } from "./phrases";

const CALL_KEYS = ["tool", "runs", "with", "does", "writes", "exists", "weakensTests", "matches"];

/** The calls that a `when` picks out, as the object of "stops". It is empty if it picks out none. */
export function callsPhrase(when: JsonObject): string {
  const { tool, runs, does, writes, exists, weakensTests, matches } = when;
  const writing = exists === false ? "new files at" : exists ? "changes to existing" : "changes to";
  const kinds = textsOf([
    code(runs) && joined([code(runs), code(when.with) && `with ${code(when.with)}`]),
    effects(does) && `commands that ${effects(does)}`,
    code(writes) && `${writing} ${code(writes)}`,
    weakensTests === true && "changes that weaken tests",
  ]);
  const calls = code(tool) ? `calls to ${code(tool)}` : "calls";
  if (kinds.length === 0) return code(matches) ? `${calls} that match ${code(matches)}` : code(tool) && calls;
  return joined([
    kinds.join(" that are also "),
    code(tool) && `through ${code(tool)}`,
    code(matches) && `matching ${code(matches)}`,
  ]);
}

/** A `when` without what `callsPhrase` says. */
export function withoutCalls(when: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(when).filter(([key]) => !CALL_KEYS.includes(key)));
}

/** A `when` as the end of a sentence: "when the branch is `main`, unless `npm test` has passed". */
export function conditionsPhrase(when: unknown, subject = "the prompt"): string {
  if (!isJsonObject(when)) return "";
  const own = clausesOf(when, subject).join(" and ");
  const exception = conditionsPhrase(when.not, subject).replace(/^when /, "");
  return joined([own && `when ${own}`, exception && `unless ${exception}`], ", ");
}

function clausesOf(when: JsonObject, subject: string): string[] {
  const { passed, ran, read, changed, asked, branch, agent, matches } = when;
  const isOnCall = callsPhrase({ ...when, matches: undefined }) !== "";
  return textsOf([
    isOnCall ? callClause(when) : matching(subject, matches),
    code(passed) && `${code(passed)} has passed`,
    code(ran) && `${code(ran)} has run`,
    code(read) && `${code(read)} has been read`,
    code(changed) && `${code(changed)} has been changed`,
    matching("your last prompt", asked),
    code(branch) && `the branch is ${code(branch)}`,
    agent !== undefined && (agent === "main" ? "the main agent is at work" : "a subagent is at work"),
    when.shorterThan !== undefined && `the reply is under ${amount(when.shorterThan, "word")}`,
    ...reminderClauses(when),
  ]);
}

function callClause(when: JsonObject): string {
  const phrase = callsPhrase(when);
  return `Claude ${/^(?:changes|calls|new)/.test(phrase) ? "makes" : "runs"} ${phrase}`;
}

function reminderClauses({
  olderThan,
  newerThan,
  unchangedFor,
  contextAbove,
  succeeds,
}: JsonObject): unknown[] {
  return [
    isJsonObject(olderThan) && `${code(olderThan.path)} is older than ${amount(olderThan.days, "day")}`,
    isJsonObject(newerThan) && `${code(newerThan.path)} is newer than ${code(newerThan.than)}`,
    isJsonObject(unchangedFor) &&
      `${code(unchangedFor.path)} is unchanged for ${amount(unchangedFor.prompts, "prompt")}`,
    contextAbove !== undefined && `the context is over ${plain(contextAbove)}% full`,
    code(succeeds) && `running ${code(succeeds)} succeeds`,
  ];
}

function matching(subject: string, pattern: unknown): string {
  if (typeof pattern !== "string" || pattern === "") return "";
  const words = pattern.length <= 80 && wordsOf(pattern);
  return words ? `${subject} says ${words}` : `${subject} matches ${code(pattern)}`;
}

function effects(does: unknown): string {
  return alternatives(textsOf(does).map((name) => lookUp(EFFECTS, name)?.phrase ?? plain(name)));
}
