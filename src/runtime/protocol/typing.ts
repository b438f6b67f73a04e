import type { PromptState } from "../../assist/assist";
import type { Change } from "../../assist/suggestion";
import type { Range } from "../../engine/text/range";

/** One state of an agent's own prompt box. */
export interface TypingRequest extends Omit<PromptState, "pasted"> {
  /** Rises with each change, since requests can overtake each other. */
  readonly serial?: number;
}

/** What the keys do while a suggestion is showing. */
export interface Offer {
  /** Names the suggestion and its keys. */
  readonly label: string;
  readonly changes: readonly Change[];
  /** The change that can be taken alone, and whose word can be added to the user's. */
  readonly nearest?: Change;
}

/** Help for the prompt box. It is empty when a later change has overtaken its request. */
export interface Hint {
  /** The meter, and handlers' annotations. */
  readonly info?: string;
  /** A warning. */
  readonly status?: string;
  /** Secrets. */
  readonly underlines?: readonly Range[];
  readonly offer?: Offer;
  /** In place of `offer`, for an earlier version of the mod. */
  readonly suggestion?: { readonly text: string; readonly cursor: number };
  /** Why something is missing, for the client's debug log. */
  readonly dropped?: readonly string[];
}
