import type { Problem } from "../../config/problem";
import type { Verdict } from "../../engine/review/verdict";

/** The result for one text. */
export interface Checked {
  /** The file as the user would write it, "commit HASH", or undefined for standard input. */
  readonly name?: string;
  /** Absolute, for a file. */
  readonly path?: string;
  readonly verdict: Verdict;
}

/** Lists findings in one format. Each call gives the lines to print. */
export interface Reporter {
  checked(result: Checked): string[];
  /** A mistake in a rule file. */
  problem?(problem: Problem): string[];
  /** Something could not be checked. */
  failure?(message: string): string[];
  end?(): string[];
}
