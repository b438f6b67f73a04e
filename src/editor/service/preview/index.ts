import { routeStatus } from "../../../agents/claude/doctor/obstacles";
import { entriesById, mergedValue } from "../../../config/merge";
import { handlerSentence } from "../../../config/sentences";
import { commandsOf } from "../../../config/trust";
import type { ListName } from "../../../engine/config";
import { isJsonObject, type JsonObject } from "../../../engine/json";
import { tryGateExample } from "../../../engine/nudges/examples";
import type { Nudge } from "../../../engine/nudges/nudge";
import { previewNudge } from "../../../engine/nudges/preview";
import { reachOfNudge, reachOfRule } from "../../../engine/reach";
import { exampleFrom, reviewExample } from "../../../engine/review/examples";
import type { Rule } from "../../../engine/rule";
import type { RuleStore } from "../../../runtime/rules/rule-store";
import type { EditedEntry, Preview, PreviewRequest, Sample } from "../../messages";
import { withChanges } from "../changes";
import { sentenceOf } from "../entries";
import { EXAMPLE_CONTEXT, gradesOf } from "../examples";
import { type OpenRuleFile, type Stack, stackOf } from "../stack";
import { problemsIn } from "../view";
import { formProblems } from "./form-problems";
import { trySample } from "./try-sample";

/** Tries the rules of all layers on a sample, as they would be after the form's changes. */
export async function previewRules(
  open: OpenRuleFile,
  request: PreviewRequest,
  store: RuleStore,
): Promise<Preview> {
  const { sample, changes, edited } = request;
  const text = withChanges(open.text, changes);
  const stack = await stackOf({ ...open, text }, store);
  const problems = formProblems(text, problemsIn(stack), request);
  const { result, trials = [] } = sample ? await trySample(sample, stack.config, stack.root) : {};
  if (!edited || edited.section === "settings") return { problems, result };
  if (edited.section === "hooks") return { problems, entry: editedHandler(request) };

  const entry = await editedEntry(
    edited.section,
    edited.id ?? "",
    stack,
    open,
    result?.findings.some(isFailure) ? undefined : sample,
  );
  const why = edited.section === "nudges" && trials.find(({ nudge }) => nudge.id === edited.id)?.silence;
  return {
    problems,
    result,
    entry: why ? { ...entry, silence: `This rule does not fire, because ${why}.` } : entry,
  };
}

/** A rule that has just hung is not run on the sample a second time. */
const isFailure = ({ message }: { message: string }): boolean => message.startsWith("It failed");

function editedHandler({ changes: [change] }: PreviewRequest): EditedEntry | undefined {
  if (!change || change.kind === "swap" || !isJsonObject(change.value)) return undefined;
  const { command, path } = change.value;
  const runs = [command, path].filter((each) => typeof each === "string");
  return { sentence: handlerSentence({ ...change.value, event: change.path[1] }), runs, grades: [] };
}

async function editedEntry(
  list: ListName,
  id: string,
  stack: Stack,
  { configDir }: OpenRuleFile,
  sample?: Sample,
): Promise<EditedEntry> {
  const value = mergedValue(entriesById(stack.files, list).get(id) ?? []);
  const known = { sentence: sentenceOf(list, value), runs: commandsOf(value), grades: [] };
  const entry = stack.whole[list].find((each) => each.id === id);
  if (!entry)
    return {
      ...known,
      silence:
        value.enabled === false
          ? "This rule is switched off."
          : "This rule was not tried, because it is not complete or has a mistake.",
    };

  const { capabilities } = await routeStatus(configDir, stack.root);
  const isInForce = stack.config[list].some((each) => each.id === id);
  return {
    ...known,
    ...("kind" in entry
      ? { reach: reachOfRule(entry, capabilities) }
      : { reach: reachOfNudge(entry, capabilities), message: previewNudge(entry) }),
    silence: isInForce ? undefined : "This rule was not tried, because the project waits for your trust.",
    example:
      sample && (await ("kind" in entry ? exampleOfRule(entry, sample) : exampleOfGate(entry, sample))),
    grades: await gradesOf(entry),
  };
}

/** What the rule alone does to the sample. */
async function exampleOfRule(
  rule: Rule,
  { kind, text: input, path }: Sample,
): Promise<JsonObject | undefined> {
  if (rule.kind === "judge" || input === "") return undefined;
  const file = kind === "file" ? { file: path } : {};
  return { ...exampleFrom(await reviewExample({ input, ...file }, rule, EXAMPLE_CONTEXT)), ...file };
}

async function exampleOfGate(
  gate: Nudge,
  { kind, text, path, passed = [], branch }: Sample,
): Promise<JsonObject | undefined> {
  const call = {
    file: { write: path, input: text || undefined },
    read: { read: path },
    tool: { tool: text, input: "" },
  }[kind as string] ?? { input: text };
  if (gate.pattern !== "gate" || !(kind === "file" || kind === "read" ? path : text)) return undefined;
  const example = {
    ...call,
    ...(passed.length > 0 && { session: passed.map((ran) => ({ ran })) }),
    ...(branch && { branch }),
  };
  const { decision } = await tryGateExample(gate, { ...example, decision: "allow" }, EXAMPLE_CONTEXT);
  return decision && { ...example, decision };
}
