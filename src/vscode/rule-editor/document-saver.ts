import * as vscode from "vscode";
import type { Change } from "../../editor/messages";
import { InputError } from "../../engine/limits";
import { type Edit, editBetween } from "../../engine/text/edit";
import { rangeIn } from "../ranges";
import { placeOf } from "../rule-files";
import type { WorkerClient } from "../worker/client";

const STALE = "The file changed in the meantime, so nothing was written. Please try again.";

/** Makes the page's changes in the document and saves it. What is saved needs no second approval, unless something else was waiting for trust already. */
export class DocumentSaver implements vscode.Disposable {
  private readonly listeners: vscode.Disposable;
  private wasTrusted = Promise.resolve(false);
  private trusting: Promise<unknown> = Promise.resolve();
  /** The text before the last change, and the version that the change led to. */
  private last?: { readonly text: string; version: number };

  constructor(
    private readonly document: vscode.TextDocument,
    private readonly worker: WorkerClient,
    configDir: string,
  ) {
    this.listeners = vscode.Disposable.from(
      vscode.workspace.onWillSaveTextDocument((event) => {
        if (event.document !== document || !vscode.workspace.isTrusted) return;
        this.wasTrusted = worker.calls.isTrustedProjectFile(placeOf(document, configDir)).catch(() => false);
        event.waitUntil(this.wasTrusted);
      }),
      vscode.workspace.onDidSaveTextDocument((saved) => {
        if (saved !== document) return;
        // If it fails, the page shows that the project waits for trust.
        this.trusting = this.wasTrusted
          .then((was) => (was ? worker.calls.trustSavedFile(placeOf(document, configDir)) : undefined))
          .catch(() => undefined);
      }),
    );
  }

  dispose(): void {
    this.listeners.dispose();
  }

  /** `version` is the one that the changes were worked out against. */
  async change(changes: readonly Change[], version: number): Promise<void> {
    if (version !== this.document.version) throw new InputError(STALE);
    const text = this.document.getText();
    await this.edit(await this.worker.calls.editFor(text, changes), version);
    this.last = { text, version: this.document.version };
  }

  /** Takes the last change back, unless the document has changed since. */
  async undo(): Promise<void> {
    if (this.last) await this.edit(editBetween(this.document.getText(), this.last.text), this.last.version);
  }

  async save(): Promise<void> {
    const { document, last } = this;
    const isAfterChange = last?.version === document.version;
    if (!(await document.save()) && document.isDirty) throw new InputError("The file could not be saved.");
    // Format on Save makes a version of its own.
    if (isAfterChange) last.version = document.version;
    await this.trusting;
  }

  private async edit(edit: Edit, version: number): Promise<void> {
    const { document } = this;
    if (version !== document.version) throw new InputError(STALE);
    if (edit.start === edit.end && edit.text === "") return;
    const workspaceEdit = new vscode.WorkspaceEdit();
    workspaceEdit.replace(document.uri, rangeIn(document, edit), edit.text);
    if (!(await vscode.workspace.applyEdit(workspaceEdit))) throw new InputError(STALE);
  }
}
