import type * as z from "zod";
import type { ToolNames } from "../capabilities";
import type { Document } from "../document/document";
import type { FileFacts } from "../review/context";
import type { SessionRecord } from "../session/record";
import type { Places } from "../shell/paths";
import type { Edit } from "../text/edit";
import type { Range } from "../text/range";

/** Something that a check found. A check only proposes edits; the review decides whether to apply them. */
export interface Hit extends Range {
  readonly message: string;
  /** Sorted, and possibly wider than the hit: deleting a word also deletes a space. */
  readonly edits?: readonly Edit[];
  /** The hit is a whole sentence, so an `except` phrase anywhere in it excuses it. */
  readonly isSentence?: boolean;
  /** The fix may be a mask, so the audit log must not keep what it replaced. */
  readonly mayBeSecret?: boolean;
}

/** What a check knows beside the text. */
export interface CheckContext {
  readonly now: Date;
  /** Empty unless a rule declares that it needs the session. */
  readonly session: SessionRecord;
  /** What the disk says of the names that `filesIn` gave. Undefined where there is no disk. */
  readonly files?: Readonly<Record<string, FileFacts>>;
  readonly places: Places;
  /** The text is the start of a stream, and the session may not have been read. A finding only holds the rest back. */
  readonly isUnfinished?: boolean;
  /** The text is a later part of a stream, and comes after this many words of prose. */
  readonly wordsBefore?: number;
  readonly tools: ToolNames;
  /** The text is a plan, or a question with its options. */
  readonly isProposal?: boolean;
  /** The text is a reply that a tool call follows. */
  readonly isMidTurn?: boolean;
}

/** A check with its options applied. */
export type Finder = (document: Document, context: CheckContext) => Hit[];

/** What the runtime has to gather before a rule can run. */
export type Need = "session" | "diff" | "disk" | "model";

/** A question for a model about a whole text. */
export interface Question {
  readonly question: string;
  readonly model: string;
  readonly command?: string;
  readonly sees: readonly ("prompt" | "steps" | "diff")[];
}

/** A mistake that involves more than one of a rule's keys, or that a schema cannot express. */
export interface OptionFault {
  readonly key: string;
  readonly message: string;
}

/** What all kinds of check have. */
interface CheckBase<Shape extends z.ZodRawShape> {
  readonly name: string;
  readonly description: string;
  /** The rule keys that belong to this check. Their descriptions are the rule editor's help text. */
  readonly options: Shape;
  /** Where the check differs from what rules do by default. */
  readonly defaults?: { readonly action?: "redraft"; readonly retry?: "turn" };
  /**
   * Marks a check for text that must not get out. Its rules look everywhere and block when they fail,
   * by default; its fixes go first, and no message quotes what it found.
   */
  readonly isGuard?: boolean;
  /** It reviews only the main agent's last message of a turn. */
  readonly isForLastMessage?: boolean;
  needs?(options: Options<Shape>): readonly Need[];
  /** False for a text in which it can find nothing, whatever the session holds. */
  mayFind?(text: string): boolean;
  /** The files to look up on the disk for a text. */
  filesIn?(text: string): string[];
  /** Whether it must see the whole message before any of it is released. Others review a block at a time. */
  needsWhole?(options: Options<Shape>): boolean;
  /** Where a part of a stream starts whose findings the text after its block could still change. */
  unfinishedAt?(text: string, options: Options<Shape>, wordsBefore: number): number | undefined;
  /** If its findings depend on the length of the text: the count of words past which they no longer do. */
  countsUpTo?(options: Options<Shape>): number;
  /** Says what a rule lacks in order to have replacements, if it lacks anything. */
  cannotFix?(options: Options<Shape>): string | undefined;
  faults?(options: Options<Shape>): OptionFault[];
  /** It matches the user's own pattern. A rule's `reason` briefs the model better, and in comments it sees names too. */
  readonly isPattern?: boolean;
  /** The rule as an instruction to the model. */
  brief?(options: Options<Shape>, tools: ToolNames): string | undefined;
}

/** A check that finds places in a document. */
interface FinderCheck<Shape extends z.ZodRawShape> extends CheckBase<Shape> {
  readonly kind: "finder";
  /** Its finding is about all of the text, and no place in it. */
  readonly findsWholeText?: boolean;
  /** It may load a large module, which then costs nothing to those who do not use the check. */
  compile(options: Options<Shape>): Finder | Promise<Finder>;
}

/** A check that ends a message with a text. Other rules do not review that text. */
interface FooterCheck<Shape extends z.ZodRawShape> extends CheckBase<Shape> {
  readonly kind: "footer";
  footer(options: Options<Shape>, context: CheckContext): string | undefined;
}

/** A check that has a model answer a question about the whole text. */
interface JudgeCheck<Shape extends z.ZodRawShape> extends CheckBase<Shape> {
  readonly kind: "judge";
  question(options: Options<Shape>): Question;
}

/** What a rule's `check` names. */
export type Check<Shape extends z.ZodRawShape = z.ZodRawShape> =
  FinderCheck<Shape> | FooterCheck<Shape> | JudgeCheck<Shape>;

type Options<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

export function defineCheck<Shape extends z.ZodRawShape>(check: Check<Shape>): Check<Shape> {
  return check;
}

/** For `cannotFix` of a check that never has a replacement. */
export const neverFixes = (): string => "This check has none";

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
