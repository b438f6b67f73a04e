import { lightFormat } from "date-fns/lightFormat";
import { type Evaluation, type Facts, whyNot } from "../conditions/evaluate";
import { seenFrom } from "../conditions/situation";
import type { EventContext } from "../events/context";
import { nudgeTests, promptsKey } from "./conditions";
import type { Nudge, NudgeEvent } from "./nudge";
import { type Firing, render } from "./wording";

export const compactionsKey = (sessionId: string): string => `compactions ${sessionId}`;

/** Why a nudge says nothing, as the end of a sentence. */
interface Silence {
  readonly silence: string;
}

/** What one nudge has to say about an event. */
export async function fireNudge(
  nudge: Nudge,
  event: NudgeEvent,
  given: Pick<Evaluation, "situation" | "matched">,
  context: EventContext,
): Promise<Firing | Silence> {
  const { id, pattern } = nudge;
  const { oncePer, every, persistsFor } = pattern === "gate" ? {} : (nudge.throttle ?? {});
  const { store, sessionId } = context;
  const keyOf = (...parts: unknown[]): string => JSON.stringify([id, sessionId, ...parts]);
  const dayKey = (): string =>
    JSON.stringify([id, nudge.outer?.when?.root ?? context.root, lightFormat(context.now(), "yyyy-MM-dd")]);
  const onceKey = oncePer && (oncePer === "day" ? dayKey() : keyOf("once"));

  if (onceKey && (await store.count(onceKey)) > 0) return { silence: `it has fired this ${oncePer}` };
  const facts: Facts = {};
  const moreTests = nudgeTests(nudge, event, context);
  const unmet = await whyNot(nudge.when ?? {}, {
    // What was matched beforehand had its paths from the nearest project.
    ...(nudge.outer?.when ? { situation: seenFrom(nudge.outer.when, given.situation) } : given),
    facts,
    moreTests,
    origin: nudge.origin,
    message: nudge.message,
  });
  if (unmet) {
    if (persistsFor) await store.reset(keyOf("streak"));
    return { silence: unmet };
  }
  if (persistsFor && (await store.increment(keyOf("streak"))) < persistsFor)
    return { silence: "it has not persisted for long enough" };
  if (every && (await store.increment(keyOf("every"))) % every !== 0) return { silence: "it is throttled" };

  // Of sessions that get here at once, one wins. A side effect is claimed before it runs, a message once it has one.
  const claimOnce = async (): Promise<boolean> => !onceKey || (await store.increment(onceKey)) === 1;
  if (pattern === "side-effect" && !(await claimOnce())) return { silence: "another session has run it" };
  const output = await commandOutput(nudge, event, context);
  if (pattern === "side-effect") return {};

  const { message = "{output}", title = "" } = nudge;
  if (output === "" && (message + title).includes("{output}"))
    return { silence: "its command printed nothing" };
  if (!(await claimOnce())) return { silence: "another session has shown it" };

  const fill = await placeholderFiller(message + title, { ...facts, output }, context);
  const appendsOutput = pattern === "inject" && output && !message.includes("{output}");
  const text = appendsOutput ? `${fill(message)}\n${output}` : fill(message);
  if (pattern === "inject") {
    const compactions = await store.count(compactionsKey(sessionId));
    const isRepeat = (await store.increment(keyOf(event.subagent, compactions, text))) > 1;
    if (isRepeat) return { silence: "the model has this text already" };
  }
  const firings = nudge.escalateAfter ? await store.increment(keyOf("firings")) : 1;
  return render({ ...nudge, message: text, title: fill(title) }, firings);
}

async function commandOutput(
  nudge: Nudge,
  event: NudgeEvent,
  context: EventContext,
): Promise<string | undefined> {
  if (!nudge.run) return undefined;
  const { exitCode, stdout } = await context.runCommand(nudge.run, nudge, event);
  if (exitCode !== 0) throw new Error(`its "run" command exited with code ${exitCode}`);
  return stdout.trim();
}

/** Fills placeholders in one pass, so that a command's output is never read for more of them. */
async function placeholderFiller(
  template: string,
  facts: Facts & { output?: string },
  { store, sessionId, contextPercent }: EventContext,
): Promise<(text: string) => string> {
  const values: Record<string, string | number | undefined> = { ...facts };
  if (template.includes("{prompts}")) values.prompts ??= await store.count(promptsKey(sessionId));
  if (template.includes("{context}")) values.context = await contextPercent();
  return (text) =>
    text.replace(/\{(output|prompts|days|context|change)\}/g, (_, name: string) =>
      String(values[name] ?? "?"),
    );
}
