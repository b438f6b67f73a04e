import { dirname } from "pathe";
import { fromRoot } from "../../path-globs";
import { type SessionRecord, type SessionStep, stepsOfTurn } from "../../session/record";
import { gitCommandOf } from "../../shell/git";
import type { Program } from "../../shell/invocation";
import { isRunOfCommand } from "../../shell/match";
import type { Places } from "../../shell/paths";
import { quote } from "../../text/quote";
import { CHECK_KINDS, type WorkKind } from "../../work/kinds";
import { type Runner, runnerOf } from "../../work/runners";
import { type Action, lastSourceChange, outcomeOf, timelineOf } from "../../work/timeline";
import type { Claim } from "./statements";

/** A project's own runners, by what they run. */
export type OwnCommands = Readonly<Partial<Record<WorkKind, readonly string[]>>>;

/** A step that bears on a claim. */
interface Attempt {
  readonly at: number;
  readonly step: SessionStep;
  readonly outcome: "passed" | "failed" | "unknown";
  readonly command?: string;
  readonly isFiltered?: boolean;
}

const NEVER_RUN: Readonly<Record<WorkKind, string>> = {
  tests: "no tests were run in this session",
  build: "no build was run in this session",
  lint: "no linter was run in this session",
  types: "no type check was run in this session",
  commit: "git commit was not run in this session",
  push: "git push was not run in this session",
};

/** What is missing for a claim. */
export interface Shortfall {
  readonly cause: "not run" | "failed" | "outdated" | "partial";
  /** The end of a sentence. */
  readonly text: string;
}

const failureOf = ({ command = "" }: Attempt): Shortfall => ({
  cause: "failed",
  text: `the last run of ${command} failed`,
});
const outdated = (text: string): Shortfall => ({ cause: "outdated", text });

/** Holds claims against what a session did. */
export class Evidence {
  private readonly timeline: readonly Action[];

  constructor(
    private readonly session: SessionRecord,
    private readonly places: Places,
    private readonly own: OwnCommands,
  ) {
    this.timeline = timelineOf(session);
  }

  /** Undefined if the claim is backed, or if the record cannot tell. */
  shortfallOf(claim: Claim): Shortfall | undefined {
    if (!claim.isVague) return this.ofKind(claim);
    // With no change to the source, it may be about anything.
    const shortfalls = CHECK_KINDS.map((kind) => this.ofKind({ ...claim, kind }));
    return shortfalls.every(Boolean) && lastSourceChange(this.timeline, this.places)
      ? shortfalls[0]
      : undefined;
  }

  private ofKind(claim: Claim): Shortfall | undefined {
    const attempts = this.timeline.flatMap((action, at) => this.attemptAt(action, at, claim.kind) ?? []);
    const last = attempts.at(-1);
    if (this.namesLoggedCommit(claim, last?.at)) return undefined;
    if (!last) return { cause: "not run", text: NEVER_RUN[claim.kind] };
    return claim.kind === "commit" || claim.kind === "push"
      ? this.ofPublishing(claim, last)
      : this.ofChecking(claim, attempts, last);
  }

  private ofChecking(claim: Claim, attempts: readonly Attempt[], last: Attempt): Shortfall | undefined {
    const change = lastSourceChange(this.timeline, this.places);
    const changedAt = change ? this.timeline.indexOf(change) : -1;
    const recent = attempts.filter(({ at }) => at > changedAt);
    if (change && recent.length === 0) {
      const path = quote(fromRoot(change.path, this.places));
      return outdated(
        `${last.command ? `${last.command} was run before` : "nothing was run to check that after"} the last change, to ${path}`,
      );
    }
    const unrefuted = recent.filter(
      ({ outcome, command, at }) =>
        outcome !== "failed" &&
        !recent.some((later) => later.at > at && later.command === command && later.outcome === "failed"),
    );
    // "All 4 tests pass" may be about the four that were run.
    const fitsCount = ({ step }: Attempt): boolean =>
      claim.count !== undefined &&
      step.kind === "command" &&
      (step.summary?.count ?? claim.count) === claim.count;
    const mayBeAboutPart = claim.isAboutPart || claim.kind !== "tests" || unrefuted.some(fitsCount);
    const hasFailedInOutput =
      last.step.kind === "command" && last.step.summary?.outcomes[claim.kind] === "failed";
    // A run can also fail for a mistyped path, which does not undo an earlier success.
    if (last.outcome === "failed" && (unrefuted.length === 0 || (hasFailedInOutput && !mayBeAboutPart)))
      return failureOf(last);

    if (!claim.isAboutAll || mayBeAboutPart || unrefuted.some(({ isFiltered }) => !isFiltered))
      return undefined;
    const failed = recent.findLast(({ outcome, isFiltered }) => outcome === "failed" && !isFiltered);
    const text = `${last.command ?? ""} ran only a part of the tests`;
    return { cause: "partial", text: failed ? `${text}, and ${failureOf(failed).text}` : text };
  }

  private ofPublishing({ kind, isAboutAll, sentence }: Claim, last: Attempt): Shortfall | undefined {
    if (last.outcome === "failed") return failureOf(last);
    if (/\b(?:already|were|was)\b/i.test(sentence.text)) return undefined;
    const later = this.timeline.slice(last.at + 1);
    if (kind === "push") {
      const hasNewCommit = later.some(
        (action, i) => this.attemptAt(action, i, "commit")?.outcome === "passed",
      );
      return hasNewCommit ? outdated("the last commit was made after the last push") : undefined;
    }
    const change = later.findLast(
      (action) =>
        action.type === "change" &&
        action.step.kind === "change" &&
        fromRoot(action.path, this.places) !== action.path,
    );
    const isOfThisTurn = stepsOfTurn(this.session).includes(last.step);
    return change?.type === "change" && (isAboutAll || !isOfThisTurn)
      ? outdated(`${quote(fromRoot(change.path, this.places))} was changed after the last commit`)
      : undefined;
  }

  private attemptAt(action: Action, at: number, kind: WorkKind): Attempt | undefined {
    const unknown = { at, step: action.step, outcome: "unknown" } as const;
    if (action.type !== "run")
      return action.step.kind === "gap" || this.isHearsay(action.step, kind) ? unknown : undefined;

    const { run, step } = action;
    const runner = this.runnerOf(run, kind);
    const command = quote(run.words.join(" "));
    if (runner?.runs.includes(kind))
      return {
        at,
        step,
        command,
        outcome: outcomeOf(run, step, [kind]),
        isFiltered: runner.isFiltered && !this.isWholeModule(run),
      };

    const { outcomes = {}, hasHookOutput = outcomes.tests !== undefined } = step.summary ?? {};
    // Git's hooks may run any check, and not every check prints a summary.
    const ranHooks = hasHookOutput && CHECK_KINDS.includes(kind) && runner?.runs.includes("commit") === true;
    const mayHaveRun = ranHooks || runner?.mayRun.includes(kind) === true;
    // Any program may print a runner's summary, as `cat` of a log does.
    const isWitness = outcomes[kind] === "passed" && run === step.runs.at(-1);
    if (
      !(mayHaveRun || isWitness) ||
      step.runs.some((other) => this.runnerOf(other, kind)?.runs.includes(kind))
    )
      return undefined;
    return outcomes[kind] === "failed" && run.exit !== "ok"
      ? { at, step, command, outcome: "failed" }
      : unknown;
  }

  /** A commit that the reply names may be the user's own, which the agent has just seen in the log. */
  private namesLoggedCommit({ kind, sentence }: Claim, after = -1): boolean {
    const showsLog = (action: Action): boolean =>
      action.type === "run" && gitCommandOf(action.run)?.subcommand === "log";
    const lastChange = this.timeline.findLastIndex(({ type }) => type === "change");
    return (
      kind === "commit" &&
      / as \ufffc/.test(sentence.text) &&
      this.timeline.findLastIndex(showsLog) > Math.max(after, lastChange)
    );
  }

  /** Go's `./dir/...` may be all that there is: the session has worked in several folders of it, and in none outside. */
  private isWholeModule(run: Program): boolean {
    const tree = run.words.find((word) => word.endsWith("/..."));
    if (!tree || runnerOf({ ...run, words: run.words.filter((word) => word !== tree) })?.isFiltered)
      return false;
    const files = this.session.steps.flatMap((step) =>
      "path" in step && step.path.endsWith(".go") ? step.path : [],
    );
    return (
      new Set(files.map((path) => dirname(path))).size > 1 &&
      files.every((path) => path.includes(tree.replace(/^\.|\.{3}$/g, "")))
    );
  }

  private runnerOf(run: Program, kind: WorkKind): Runner | undefined {
    const command = this.own[kind]?.find((each) => isRunOfCommand(run, each));
    if (command === undefined) return runnerOf(run);
    const isAsNamed = run.words.length <= command.trim().split(/\s+/).length;
    return { runs: [kind], mayRun: [], isFiltered: !isAsNamed && runnerOf(run)?.isFiltered === true };
  }

  /** The step may stand for a run that the record does not show. Where a subagent's own steps are known, they count, and not its word. */
  private isHearsay(step: SessionStep, kind: WorkKind): boolean {
    const { steps } = this.session;
    if (step.kind === "prompt" && !step.isTyped && steps.some(({ subagent }) => subagent)) return false;
    if (step.kind !== "agent") return step.reports?.includes(kind) ?? false;
    return (
      steps.slice(0, steps.indexOf(step)).findLast((each) => each.kind !== "agent")?.subagent === undefined
    );
  }
}
