import type { Range } from "../../../engine/text/range";
import type { Hint } from "../../../runtime/protocol/typing";
import type { PromptBox } from "./api";

/** The prompt box, with the parts of its text that were not typed. */
export interface Draft extends PromptBox {
  readonly untyped: readonly Range[];
}

/** What the mod remembers about the prompt that is being written. */
export class TypingState {
  draft: Draft = { text: "", cursor: 0, untyped: [] };
  hint: Hint = {};
  /** Counts the requests for help. */
  requests = 0;
  refreshing?: Promise<unknown>;
  isShellMode = false;
  /** The keys of the changes that Esc has dismissed. */
  dismissed: string[] = [];
  /** Each suggestion that was accepted, for undo. */
  accepted: { readonly before: Draft; readonly after: string }[] = [];
}
