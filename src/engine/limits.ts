const MB = 1024 * 1024;

export const LIMITS = {
  text: 10 * MB,
  ruleFile: 2 * MB,
  ruleFileDepth: 64,
  instructionFile: MB,
  /** Of one rule in one text. Each takes kilobytes until the review ends. */
  findings: 200_000,
  handlerOutput: 10 * MB,
} as const;

/** Input that cannot be used. Its message is written for the user and names the cause. */
export class InputError extends Error {}

export function tooLarge(what: string, limit: number): InputError {
  return new InputError(`${what} is larger than the limit of ${limit / MB} MB.`);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
