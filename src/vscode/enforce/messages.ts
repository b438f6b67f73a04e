// What the page of "Enforce My CLAUDE.md" and the extension send each other.

/**
 * - `ready`, `judge`: it can be switched on, without or with a model.
 * - `changed`: its rule was made from an earlier wording.
 * - `correction`: it is in no file, but the user keeps typing it.
 * - `inactive`: its rule is saved, and waits for trust or is switched off by another rule file.
 */
export type RowState =
  "changed" | "ready" | "correction" | "judge" | "inactive" | "enforced" | "unenforceable";

/** One instruction in the list. */
export interface Row {
  readonly key: string;
  readonly state: RowState;
  readonly text: string;
  /** Such as `CLAUDE.md:12`, or "Typed 4 times". */
  readonly origin: string;
  /** What its rules do, in plain words. */
  readonly effects: readonly string[];
  readonly note?: string;
  /** It is ticked at first. */
  readonly isSuggested: boolean;
  /** The short name of the rule file that it would be saved in. */
  readonly savedIn: string;
}

/** A place in a past session where an instruction was broken. Secrets in it are masked. */
export interface RowSample {
  readonly where: string;
  readonly before: string;
  readonly found: string;
  readonly replacement?: string;
  readonly after: string;
}

/** How often one instruction was broken. */
export interface RowScore {
  readonly broken: number;
  readonly samples: readonly RowSample[];
  /** Why it could not be counted. */
  readonly skipped?: string;
}

export interface InstructionList {
  /** Absent if there is no instruction file. */
  readonly headline?: string;
  readonly rows: readonly Row[];
  /** A sentence for each file that could not be read. */
  readonly problems: readonly string[];
  readonly judgeCost: string;
}

/** What past sessions say of the list. */
export interface History {
  readonly summary: string;
  /** The counting was cut short, so each count means "at least". */
  readonly isPartial: boolean;
  readonly scores: Readonly<Record<string, RowScore>>;
}

/** The commands that the page has buttons for. */
export const PAGE_BUTTONS = ["connect", "check", "packs", "rules", "watch"] as const;
export type PageButton = (typeof PAGE_BUTTONS)[number];

/** What came of the user's last step. */
export interface Outcome {
  readonly level: "done" | "warning" | "error";
  readonly message: string;
  readonly buttons: readonly { readonly id: PageButton; readonly title: string }[];
}

export type ToPage =
  /** With `only`, the user has asked for those rows alone. */
  | {
      readonly type: "list";
      readonly list: InstructionList;
      readonly resetsTicks: boolean;
      readonly only?: readonly string[];
    }
  | { readonly type: "counting"; readonly share: number }
  | { readonly type: "history"; readonly history: History }
  | { readonly type: "outcome"; readonly outcome: Outcome };

export type FromPage =
  | { readonly type: "ready" | "stopCounting" }
  | { readonly type: "enforce"; readonly keys: readonly string[] }
  | { readonly type: "reveal"; readonly key: string }
  | { readonly type: "run"; readonly button: PageButton };
