import * as vscode from "vscode";
import { OffsetMap } from "../../engine/text/edit";
import { byPosition, type Range } from "../../engine/text/range";

const FEWEST_CHARACTERS = 200;
const FEWEST_LINES = 3;

/** Remembers which parts of each prompt were pasted, as the text around them changes. */
export class Pastes {
  private readonly ranges = new WeakMap<vscode.TextDocument, Range[]>();

  in(document: vscode.TextDocument): readonly Range[] {
    return this.ranges.get(document) ?? [];
  }

  follow({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    const edits = contentChanges
      .map(({ rangeOffset, rangeLength, text }) => ({
        start: rangeOffset,
        end: rangeOffset + rangeLength,
        text,
      }))
      .sort(byPosition);
    const map = new OffsetMap(edits);
    const isReplaced = (range: Range): boolean =>
      edits.some(({ start, end }) => start <= range.start && range.end <= end);
    const kept = this.in(document)
      .filter((range) => !isReplaced(range))
      .map((range) => map.forward(range));

    let shift = 0;
    const added = edits.flatMap(({ start, end, text }) => {
      const range = { start: start + shift, end: start + shift + text.trimEnd().length };
      shift += text.length - (end - start);
      return text.length >= FEWEST_CHARACTERS || text.trim().split("\n", FEWEST_LINES).length >= FEWEST_LINES
        ? [range]
        : [];
    });
    this.ranges.set(
      document,
      [...kept, ...added].filter(({ start, end }) => start < end),
    );
  }
}
