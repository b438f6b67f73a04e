import { lightFormat } from "date-fns/lightFormat";
import type { Nudge } from "../../config/schema/nudge";
import { messageOf } from "../limits";
import { type Invocation, invocationsIn } from "../shell/invocations";
import { quote } from "../text/quote";
import { concerns, type Facts, observe, promptsKey } from "./conditions";
import type { Moment, NudgePorts } from "./ports";
import { type Firing, render } from "./wording";

const DEFAULT_TIMEOUT = 10;

/** What the nudges of one event have to say. A nudge that fails is logged, and says nothing. */
export async function fireNudges(
  all: readonly Nudge[],
  moment: Moment,
  ports: NudgePorts,
): Promise<Firing[]> {
  if (moment.event === "UserPromptSubmit" && all.some(countsPrompts))
    await ports.tally.increment(promptsKey(moment));
  let parsed: Invocation[] | undefined;
  const invocations = (): Invocation[] =>
    (parsed ??= ports.deadline(2000, () => invocationsIn(moment.line ?? "")));
  const outcomes = all
    .filter(({ event }) => event === moment.event)
    .map(async (nudge) => {
      try {
        const outcome = await fire(nudge, moment, invocations, ports);
        ports.trace?.(
          `nudge ${quote(nudge.id)}: ${typeof outcome === "string" ? `silent, as ${outcome}` : "fired"}`,
        );
        if (typeof outcome === "string") return [];
        ports.noteFiring(nudge.id);
        return [outcome];
      } catch (error) {
        ports.logFailure(nudge.id, messageOf(error));
        return [];
      }
    });
  return (await Promise.all(outcomes)).flat();
}

export function countsPrompts({ when, message = "", title = "" }: Nudge): boolean {
  return when?.unchangedFor !== undefined || (message + title).includes("{prompts}");
}

export const compactionsKey = (session: string): string => `compactions ${session}`;

/** The firing, or why there is none. The cheap tests come first, so that the silent path starts no process. */
async function fire(
  nudge: Nudge,
  moment: Moment,
  invocations: () => Invocation[],
  ports: NudgePorts,
): Promise<Firing | string> {
  const { id, pattern, when = {}, run, timeout = DEFAULT_TIMEOUT } = nudge;
  const { oncePer, every, persistsFor } = pattern === "gate" ? {} : (nudge.throttle ?? {});
  const { tally } = ports;
  const keyOf = (...parts: unknown[]): string => JSON.stringify([id, moment.session, ...parts]);
  const onceKey =
    oncePer === "day"
      ? JSON.stringify([id, moment.project, lightFormat(ports.now(), "yyyy-MM-dd")])
      : oncePer && keyOf("once");

  const facts = concerns(nudge, moment, invocations, ports) ? await observe(nudge, moment, ports) : undefined;
  if (facts && onceKey && (await tally.count(onceKey)) > 0) return `it has fired this ${oncePer ?? ""}`;
  if (!facts || (when.succeeds && !(await succeeds(when.succeeds, timeout, ports)))) {
    if (persistsFor) await tally.reset(keyOf("streak"));
    return 'its "when" does not hold';
  }
  if (persistsFor && (await tally.increment(keyOf("streak"))) < persistsFor)
    return "it has not persisted for long enough";
  if (every && (await tally.increment(keyOf("every"))) % every !== 0) return "it is throttled";

  // Of sessions that get here at once, one wins. A side effect is claimed before it runs, a message once it has one.
  const claimsOnce = async (): Promise<boolean> => !onceKey || (await tally.increment(onceKey)) === 1;
  if (pattern === "side-effect" && !(await claimsOnce())) return "another session has run it";
  const output = run ? await outputOf(run, timeout, ports) : undefined;
  if (pattern === "side-effect") return {};
  const { message = "{output}", title } = nudge;
  if (output === "" && (message + (title ?? "")).includes("{output}")) return "its command printed nothing";
  if (!(await claimsOnce())) return "another session has shown it";

  const fill = await filler(message + (title ?? ""), { ...facts, output }, moment, ports);
  const text =
    pattern === "inject" && output && !message.includes("{output}")
      ? `${fill(message)}\n${output}`
      : fill(message);
  if (pattern === "inject") {
    const compactions = await tally.count(compactionsKey(moment.session));
    if ((await tally.increment(keyOf(moment.agent, compactions, text))) > 1)
      return "the model has this text already";
  }
  const firings = nudge.escalateAfter ? await tally.increment(keyOf("firings")) : 1;
  return render({ ...nudge, message: text, title: title && fill(title) }, firings);
}

async function succeeds(command: string, timeout: number, ports: NudgePorts): Promise<boolean> {
  const { exitCode } = await ports.run(command, timeout);
  if (exitCode === 126 || exitCode === 127) throw new Error('its "succeeds" command could not be run');
  return exitCode === 0;
}

async function outputOf(command: string, timeout: number, ports: NudgePorts): Promise<string> {
  const { exitCode, stdout } = await ports.run(command, timeout);
  if (exitCode !== 0) throw new Error(`its "run" command exited with code ${exitCode}`);
  return stdout.trim();
}

/** Fills placeholders in one pass, so that a command's output is never read for more of them. */
async function filler(
  template: string,
  facts: Facts & { output?: string },
  moment: Moment,
  ports: NudgePorts,
): Promise<(text: string) => string> {
  const values: Record<string, string | number | undefined> = {
    ...facts,
    prompts:
      facts.prompts ??
      (template.includes("{prompts}") ? await ports.tally.count(promptsKey(moment)) : undefined),
    context: template.includes("{context}") ? await ports.contextPercent() : undefined,
  };
  return (text) =>
    text.replace(/\{(output|prompts|days|context)\}/g, (_, name: string) => String(values[name] ?? "?"));
}
