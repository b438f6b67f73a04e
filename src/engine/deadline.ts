/** Port: runs synchronous work and interrupts it, with a `DeadlineError`, after `ms`. */
export type Deadline = <T>(ms: number, work: () => T) => T;

export class DeadlineError extends Error {
  constructor(ms: number) {
    super(`it did not finish in ${(ms / 1000).toFixed(1)} s`);
  }
}

/** Far more than linear work needs on a busy machine, so that only runaway work meets it. */
export function timeAllowedFor(text: string): number {
  return 1000 + Math.ceil(text.length / 150);
}
