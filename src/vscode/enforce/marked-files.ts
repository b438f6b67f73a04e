import * as vscode from "vscode";
import { isInstructionFile } from "../../config/import/instructions/file-names";
import { messageOf } from "../../engine/limits";
import { oneAtATime } from "../one-at-a-time";
import type { RuleStatus } from "../status/rule-status";
import type { WorkerClient } from "../worker/client";
import { type LineMark, lineMarks } from "./line-marks";

/** The marks of one version of a document. */
export interface Marks {
  readonly version: number;
  /** It changes whenever anything does that the marks depend on. */
  readonly stamp?: string;
  readonly lines: readonly LineMark[];
  /** Why the file could not be read. */
  readonly problem?: string;
}

/** Keeps the marks of the instruction files that are on screen up to date. */
export class MarkedFiles implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly marks = new WeakMap<vscode.TextDocument, Marks>();
  private readonly listeners: vscode.Disposable;
  /** Unknown until the connection has been looked at. */
  private isWorking?: boolean;

  constructor(
    private readonly worker: WorkerClient,
    private readonly configDir: string,
    status: RuleStatus,
  ) {
    const refresh = oneAtATime(() => this.refresh());
    this.listeners = vscode.Disposable.from(
      vscode.window.onDidChangeVisibleTextEditors(refresh),
      vscode.workspace.onDidChangeTextDocument(({ document }) => this.marks.has(document) && refresh()),
      // This also notices a change to a rule file or to the setting.
      status.onDidRead(({ route, otherAgents }) => {
        this.isWorking = (route ?? otherAgents) !== undefined;
        refresh();
      }),
    );
  }

  /** They may be of an earlier version of the document. */
  of(document: vscode.TextDocument): Marks | undefined {
    return this.marks.get(document);
  }

  dispose(): void {
    this.listeners.dispose();
    this.changed.dispose();
  }

  private async refresh(): Promise<void> {
    const { isWorking } = this;
    if (isWorking === undefined) return;
    for (const { document } of vscode.window.visibleTextEditors) {
      const known = this.marks.get(document);
      const marks = wantsMarks(document) ? await this.read(document, isWorking, known) : undefined;
      if (marks === known) continue;
      if (marks) this.marks.set(document, marks);
      else this.marks.delete(document);
      this.changed.fire();
    }
  }

  private async read(document: vscode.TextDocument, isWorking: boolean, known?: Marks): Promise<Marks> {
    const { configDir, worker } = this;
    const path = document.uri.fsPath;
    const rules = await worker.calls.rulesStamp(configDir, path).catch(messageOf);
    const { version } = document;
    const stamp = [version, rules, isWorking].join();
    if (stamp === known?.stamp) return known;
    try {
      const instructions = await worker.calls.assessInstructions(configDir, path, document.getText());
      return { version, stamp, lines: lineMarks(instructions, isWorking) };
    } catch (error) {
      return { version, stamp, lines: [], problem: messageOf(error) };
    }
  }
}

function wantsMarks({ uri }: vscode.TextDocument): boolean {
  if (uri.scheme !== "file" || !isInstructionFile(uri.fsPath)) return false;
  return vscode.workspace.getConfiguration("copydesk", uri).get("markInstructions", true);
}
