import * as vscode from "vscode";
import { continuationOf, narrowed, type Suggestion } from "../../assist/suggestion";
import type { Range } from "../../engine/text/range";
import type { WindowHelp } from "../worker/typing";

/** VS Code does not say which columns are on screen, so in a line that does not wrap, only these count. */
const COLUMNS_NEAR_CURSOR = 40;

/** The help for one state of a prompt, in its editor. */
export interface Answer {
  readonly editor: vscode.TextEditor;
  /** Where the cursor was, in the prompt. */
  readonly cursor: number;
  readonly help: WindowHelp;
  /** From a range in the prompt to one in its document. */
  readonly locate: (range: Range) => vscode.Range;
}

/** The text to add at the cursor, which VS Code itself draws and accepts. */
export function ghostTextOf({ help: { suggestion }, cursor }: Answer): string | undefined {
  return suggestion && continuationOf(suggestion, cursor);
}

/** A suggestion that changes text which is there already. */
export function rewriteOf(answer: Answer): Suggestion | undefined {
  return ghostTextOf(answer) === undefined ? answer.help.suggestion : undefined;
}

/** The part of the rewrite that is on screen, which is all that Tab applies. */
export function visibleRewriteOf(answer: Answer): Suggestion | undefined {
  const { editor, locate } = answer;
  const wraps = vscode.workspace.getConfiguration("editor", editor.document).get("wordWrap") !== "off";
  const isVisible = (range: vscode.Range): boolean =>
    editor.visibleRanges.some((visible) => visible.contains(range)) &&
    (wraps || Math.abs(range.end.character - editor.selection.active.character) <= COLUMNS_NEAR_CURSOR);
  const rewrite = rewriteOf(answer);
  return (
    rewrite &&
    narrowed(
      rewrite,
      rewrite.changes.filter((change) => isVisible(locate(change))),
    )
  );
}
