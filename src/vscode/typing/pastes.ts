import * as vscode from "vscode";
import { type Edit, OffsetMap } from "../../engine/text/edit";
import { contains, type Range } from "../../engine/text/range";
import { isKeystroke, isOpeningLine, untypedAfter } from "../../engine/text/untyped";
import { isExternalEdit, isPrompt, promptIn } from "./prompts";

/** A smaller paste is protected too, but has no count of its own. */
const COUNTED = { characters: 200, lines: 3 };
/** Past this many at once, as from Replace All, the edits are not followed one by one. */
const MOST_EDITS = 200;

/** Where the text of a prompt came from. */
export interface Origins {
  /** All that was not seen being typed. No suggestion changes it. */
  readonly untyped: readonly Range[];
  /** The large pastes. */
  readonly pasted: readonly Range[];
}

/**
 * Follows every change to every prompt. Text counts as typed only if it was seen to arrive key by key, so
 * a paste is protected however it arrived: before the extension started, in a hidden editor, or before a reload.
 */
export class Pastes implements vscode.Disposable {
  private readonly origins = new WeakMap<vscode.TextDocument, Origins>();
  private readonly listeners = vscode.Disposable.from(
    // Changing a document's language opens it anew.
    vscode.workspace.onDidOpenTextDocument((document) => this.adopt(document)),
    vscode.workspace.onDidChangeTextDocument((event) => this.follow(event)),
  );

  constructor(private readonly isComposing: () => boolean) {
    for (const document of vscode.workspace.textDocuments) this.adopt(document);
  }

  in(document: vscode.TextDocument): Origins {
    return this.origins.get(document) ?? unseen(document);
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private adopt(document: vscode.TextDocument): void {
    if (!isPrompt(document)) return void this.origins.delete(document);
    const wasTypedInTerminal =
      isExternalEdit(document) && !document.isDirty && isOpeningLine(promptIn(document).text);
    this.origins.set(document, wasTypedInTerminal ? { untyped: [], pasted: [] } : unseen(document));
  }

  private follow({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    let origins = this.origins.get(document);
    if (!origins) return;
    if (contentChanges.length > MOST_EDITS) return void this.origins.set(document, unseen(document));
    // Each change applies to the result of the one before it, also in an event that merges several.
    for (const { rangeOffset: start, rangeLength, text } of contentChanges) {
      const edit = { start, end: start + rangeLength, text };
      const isTyped = isKeystroke(text) || this.isComposing();
      origins = {
        untyped: untypedAfter(origins.untyped, edit, isTyped),
        pasted: pastedAfter(origins.pasted, edit),
      };
    }
    this.origins.set(document, origins);
  }
}

function unseen(document: vscode.TextDocument): Origins {
  const end = document.offsetAt(document.lineAt(document.lineCount - 1).range.end);
  return { untyped: end > 0 ? [{ start: 0, end }] : [], pasted: [] };
}

function pastedAfter(pasted: readonly Range[], edit: Edit): Range[] {
  const { start, text } = edit;
  const map = new OffsetMap([edit]);
  const kept = pasted.filter((range) => !contains(edit, range)).map((range) => map.forward(range));
  const isCounted =
    text.length >= COUNTED.characters || text.trim().split("\n", COUNTED.lines).length >= COUNTED.lines;
  const added = isCounted ? [{ start, end: start + text.trimEnd().length }] : [];
  return [...kept, ...added].filter((range) => range.start < range.end);
}
