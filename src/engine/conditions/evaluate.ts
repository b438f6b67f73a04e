import type { Origin } from "../deadline";
import { SourceText } from "../document/document";
import { countWords } from "../document/word-count";
import { fromRoot } from "../path-globs";
import { latestPrompt } from "../session/record";
import type { Invocation } from "../shell/invocation";
import { listOf, matchesGlob } from "../shell/match";
import { type PatternResult, testPatterns } from "../slow-work";
import { quote } from "../text/quote";
import type { Conditions } from "./conditions";
import { isOfTool, matchingWrites, testMatches, writesOf } from "./on-call";
import { programsDoing, programsRun } from "./on-programs";
import { branchFor, hasChanged, hasRead, hasRun, whyNotPassed } from "./on-session";
import type { Situation } from "./situation";
import { weakeningIn } from "./weakened-tests";

/** What the conditions found out, for a message's placeholders. */
export interface Facts {
  days?: number;
  prompts?: number;
  change?: string;
}

/** One testing of an entry's `when`. */
export interface Evaluation {
  readonly situation: Situation;
  readonly origin: Origin;
  readonly facts: Facts;
  /** The entry's message, which may recommend the very launcher that a command uses. */
  readonly message?: string;
  /** The result of the outermost `matches`, if that has been tested already. */
  readonly matched?: { readonly when?: Conditions; readonly result?: PatternResult };
  /** The tests of the keys that only nudges have. They run last. */
  readonly moreTests?: Tests;
  /** The programs of the call that `runs` or `does` named. */
  programs?: readonly Invocation[];
}

/** For each key, a test that gives what is so instead, or nothing if the key holds. */
export type Tests = {
  readonly [Key in keyof Conditions]?: (
    value: NonNullable<Conditions[Key]>,
    when: Conditions,
    evaluation: Evaluation,
  ) => Promise<string | undefined> | string | undefined;
};

const unless = (holds: boolean, instead: string): string | undefined => (holds ? undefined : instead);

function matched(result: PatternResult | undefined): boolean {
  if (typeof result === "object") throw new Error(result.failure);
  return result === true;
}

/** The cheap tests come first, so that most events are settled without the session, the disk or a process. */
const TESTS: Tests = {
  agent: (agent, _, { situation: { event } }) =>
    unless(
      (agent === "main") === (event?.subagent === undefined),
      agent === "main" ? "it is a subagent" : "it is the main agent",
    ),
  tool: (_, when, { situation }) =>
    unless(isOfTool(when, situation), `the tool is ${quote(situation.call?.name ?? "none")}`),
  async matches(_, when, { situation, origin, matched: known }) {
    const [result] = known?.when === when ? [known.result] : await testMatches([{ when, origin }], situation);
    return unless(matched(result), "the text does not match");
  },
  runs(_, when, evaluation) {
    evaluation.programs = programsRun(when, evaluation.situation, evaluation.message);
    return unless(
      evaluation.programs.length > 0,
      when.with
        ? 'the call runs no such program with an argument of "with"'
        : "the call runs no such program",
    );
  },
  does(_, when, evaluation) {
    evaluation.programs = programsDoing(when, evaluation.situation);
    return unless(evaluation.programs.length > 0, "the call does not");
  },
  writes(_, when, { situation }) {
    const paths = writesOf(situation)
      .slice(0, 3)
      .map(({ path }) => quote(fromRoot(path, situation.places)));
    return unless(
      matchingWrites(when, situation).length > 0,
      `the call writes ${paths.join(", ") || "no file"}`,
    );
  },
  async exists(exists, when, { situation }) {
    for (const { path } of matchingWrites(when, situation))
      if (((await situation.context.exists?.(path)) ?? false) === exists) return undefined;
    return exists ? "the file is new" : "the file exists";
  },
  shorterThan(limit, _, { situation: { text, context } }) {
    if (text === undefined) return "there is no reply";
    const count = (context.wordsBefore ?? 0) + countWords(new SourceText(text).document("prose"));
    return unless(count < limit, `the reply has ${count} words`);
  },
  async weakensTests(weakens, _, { situation, facts }) {
    facts.change = await weakeningIn(situation);
    return unless((facts.change !== undefined) === weakens, `the call ${facts.change ?? "weakens no test"}`);
  },
  async branch(globs, _, { situation, programs = [] }) {
    const branch = await branchFor(programs, situation);
    if (branch === undefined) return "there is no branch";
    return unless(
      listOf(globs).some((glob) => matchesGlob(glob, branch)),
      `the branch is ${quote(branch)}`,
    );
  },
  async asked(source, _, { situation: { event, session, context }, origin }) {
    const prompt = event?.type === "prompt" ? event.text : latestPrompt(await session());
    if (prompt === undefined) return "no prompt is known";
    const [result] = await testPatterns(prompt, [{ source, flags: "i", origin }], context);
    return unless(matched(result), "the latest prompt does not match");
  },
  passed: (commands, _, { situation, programs = [] }) => whyNotPassed(listOf(commands), programs, situation),
  ran: async (commands, _, { situation, programs = [] }) =>
    unless(await hasRun(listOf(commands), programs, situation), "it has not run"),
  read: async (globs, _, { situation }) =>
    unless(await hasRead(listOf(globs), situation), "no such file was read"),
  changed: async (globs, _, { situation, programs = [] }) =>
    unless(await hasChanged(listOf(globs), programs, situation), "no such file was changed"),
  not: async (set, _, evaluation) =>
    unless((await whyNot(set, { ...evaluation })) !== undefined, "all of that is so"),
};

/** Names the first key that does not hold, with its value and what is so instead. Undefined if all hold. */
export async function whyNot(when: Conditions, evaluation: Evaluation): Promise<string | undefined> {
  for (const [name, test] of Object.entries({ ...TESTS, ...evaluation.moreTests })) {
    const value = when[name as keyof Conditions];
    const instead = value === undefined ? undefined : await test(value as never, when, evaluation);
    if (instead !== undefined) return `"${name}": ${JSON.stringify(value)} does not hold: ${instead}`;
  }
  return undefined;
}
