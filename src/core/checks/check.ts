import type * as z from "zod";
import type { Edit } from "../text/edit";
import type { Passage } from "../text/passage";
import type { Range } from "../text/range";

/** Something that a check found. A check only proposes edits; the review decides whether to apply them. */
export interface Hit extends Range {
  readonly message: string;
  /** Sorted, and possibly wider than the hit: deleting a word also deletes a space. */
  readonly edits?: readonly Edit[];
}

export type Finder = (passage: Passage) => Hit[];

/** A mistake that involves more than one of a rule's keys, or that a schema cannot express. */
export interface OptionFault {
  readonly key: string;
  readonly message: string;
}

export interface Check<Shape extends z.ZodRawShape = z.ZodRawShape> {
  readonly name: string;
  readonly description: string;
  /** The rule keys that belong to this check. Their descriptions are the rule editor's help text. */
  readonly options: Shape;
  /**
   * Marks a check for text that must not get out. Its rules look everywhere and block when they fail,
   * by default; its fixes go first, and no message quotes what it found.
   */
  readonly isGuard?: boolean;
  /** Says what a rule lacks in order to have replacements, if it lacks anything. */
  cannotFix?(options: Options<Shape>): string | undefined;
  faults?(options: Options<Shape>): OptionFault[];
  compile(options: Options<Shape>): Finder;
}

type Options<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

export function defineCheck<Shape extends z.ZodRawShape>(check: Check<Shape>): Check<Shape> {
  return check;
}

/**
 * Whether `found`, at `at` in `text`, is already a part of its own replacement. Without this test,
 * "Claude" → "Claude Code" would add a word each time it was applied.
 */
export function isAlreadyReplaced(text: string, at: number, found: string, replacement: string): boolean {
  if (found === "") return text.startsWith(replacement, at) || text.endsWith(replacement, at);
  for (let i = replacement.indexOf(found); i !== -1 && i <= at; i = replacement.indexOf(found, i + 1)) {
    if (text.startsWith(replacement, at - i)) return true;
  }
  return false;
}
