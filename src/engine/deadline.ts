/**
 * Port: runs synchronous work and interrupts it, with a `DeadlineError`, once it has had `ms` of the processor.
 * The work may be started again, so it must have no side effects. Its time is added to `meter`.
 */
export type Deadline = <T>(ms: number, work: () => T, meter?: { spentMs: number }) => T;

/** Work was interrupted because it took too long. */
export class DeadlineError extends Error {
  constructor(ms: number) {
    super(`it did not finish in ${(ms / 1000).toFixed(1)} s`);
  }
}

/** Far more than linear work needs, so that only runaway work meets it. */
export function timeAllowedFor(text: string): number {
  return 1000 + Math.ceil(text.length / 150);
}

/** Where an entry was written. A later layer that only changes it does not count. */
export type Origin = "pack" | "user" | "project";

/** How many entries' allowances a project's entries share, and the share of one that each gets once those are spent. */
const PROJECT_BUDGET = { allowances: 2, leastShare: 1 / 20, hardLimit: 4 };

/** The time for the entries that read one text. The user's own each have theirs, and a project's share a budget. */
export class TimeBudget {
  private readonly ofProject = { spentMs: 0 };

  constructor(private readonly deadline: Deadline) {}

  run<T>(origin: Origin, text: string, work: () => T): T {
    const allowed = timeAllowedFor(text);
    if (origin !== "project") return this.deadline(allowed, work);
    const { allowances, leastShare, hardLimit } = PROJECT_BUDGET;
    const { spentMs } = this.ofProject;
    if (spentMs > hardLimit * allowed) throw new Error("the project's slow entries left it no time");
    const ms = spentMs < allowances * allowed ? allowed : Math.ceil(leastShare * allowed);
    return this.deadline(ms, work, this.ofProject);
  }
}
