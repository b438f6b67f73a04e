import * as vscode from "vscode";
import * as z from "zod/mini";
import { isInstructionFile } from "../../config/import/instructions/file-names";
import { InputError, messageOf } from "../../engine/limits";
import { comparable, isInside } from "../../runtime/protocol/places";
import { BUTTONS } from "../buttons";
import { reachMilestone } from "../first-run/walkthrough";
import { assertSaved, currentFolder } from "../rule-files";
import type { RuleStatus } from "../status/rule-status";
import { WorkerClient } from "../worker/client";
import { type FromPage, PAGE_BUTTONS, type Row, type ToPage } from "./messages";
import { outcomeOf, type Save } from "./outcome";

const PROGRESS_MS = 300;

/** The page shows other people's text, so what it sends is not taken on trust. */
const pageMessage: z.ZodMiniType<FromPage> = z.discriminatedUnion("type", [
  z.object({ type: z.enum(["ready", "stopCounting"]) }),
  z.object({ type: z.literal("enforce"), keys: z.array(z.string()) }),
  z.object({ type: z.literal("reveal"), key: z.string() }),
  z.object({ type: z.literal("run"), button: z.enum(PAGE_BUTTONS) }),
]);

/** The instruction file that the list was opened from, and the rows in it that the user asked for. */
export interface Focus {
  readonly file?: string;
  readonly keys?: readonly string[];
}

/** Joins the list's page to a worker of its own, since reading past sessions can take minutes. */
export class EnforcePanel implements vscode.Disposable {
  private readonly worker = new WorkerClient();
  private readonly listeners: vscode.Disposable;
  private folder = currentFolder();
  private isReady = false;
  /** Lists and saves run in turn, so that the page never gets an older list after a newer one. */
  private work = Promise.resolve();
  /** The rows that the latest count covers. */
  private counted?: ReadonlySet<string>;
  /** The save whose outcome is on the page. Connecting changes that outcome. */
  private lastSave?: Save;

  constructor(
    private readonly panel: vscode.WebviewPanel,
    private readonly configDir: string,
    private readonly status: RuleStatus,
    private focus: Focus,
  ) {
    this.listeners = vscode.Disposable.from(
      panel.webview.onDidReceiveMessage((message) =>
        this.attempt(() => this.receive(pageMessage.parse(message))),
      ),
      status.onDidRead(() => this.sendOutcome()),
      panel.onDidChangeViewState(() => panel.active && this.refresh()),
      vscode.workspace.onDidSaveTextDocument(({ uri }) => isInstructionFile(uri.fsPath) && this.refresh()),
    );
  }

  show(focus: Focus): void {
    if (focus.file) this.folder = currentFolder();
    [this.focus, this.lastSave] = [focus, undefined];
    this.panel.reveal();
    this.refresh(true);
  }

  dispose(): void {
    this.isReady = false;
    this.listeners.dispose();
    // A save that has begun is finished first.
    void this.work.then(() => this.worker.dispose());
  }

  private async receive(message: FromPage): Promise<unknown> {
    switch (message.type) {
      case "ready":
        [this.isReady, this.counted] = [true, undefined];
        return this.refresh(true);
      case "stopCounting":
        return this.worker.calls.stopCounting();
      case "enforce":
        return this.inTurn(() => this.enforce(message.keys));
      case "reveal":
        return this.reveal(message.key);
      case "run":
        return vscode.commands.executeCommand(BUTTONS[message.button].command);
    }
  }

  private refresh(resetsTicks = false): void {
    if (this.isReady) this.inTurn(() => this.sendList(resetsTicks));
  }

  private async sendList(resetsTicks: boolean): Promise<void> {
    const { folder, focus } = this;
    const request = { folder, file: focus.file, unsaved: unsavedInstructions() };
    const list = await this.worker.calls.listInstructions(this.configDir, request);
    this.send({ type: "list", list, resetsTicks, only: focus.keys });
    const isNew = ({ key, state }: Row): boolean => state !== "correction" && !this.counted?.has(key);
    if (!this.counted || list.rows.some(isNew)) void this.attempt(() => this.count(list.rows));
  }

  private async count(rows: readonly Row[]): Promise<void> {
    const counted = (this.counted = new Set(rows.map(({ key }) => key)));
    const { calls } = this.worker;
    let isCounting = true;
    const report = (share: number): unknown => isCounting && this.send({ type: "counting", share });
    report(0);
    const timer = setInterval(() => void calls.shareCounted().then(report, () => undefined), PROGRESS_MS);
    const history = await calls.countBreaches(this.configDir).catch((error: unknown) => ({
      summary: `Past sessions could not be read: ${messageOf(error)}`,
      isPartial: true,
      scores: {},
    }));
    clearInterval(timer);
    isCounting = false;
    if (counted !== this.counted) return; // A newer count is on its way.
    this.refresh();
    this.inTurn(() => this.send({ type: "history", history }));
  }

  private async enforce(keys: readonly string[]): Promise<void> {
    const { configDir, worker } = this;
    this.lastSave = undefined;
    const places = await worker.calls.placesOfRows(configDir, keys);
    // Saving a project's rules trusts them.
    if (!vscode.workspace.isTrusted && places.some(({ ruleFile }) => !isInside(configDir, ruleFile)))
      throw new InputError(
        "This window is in Restricted Mode. Trust the folder before you turn on its rules.",
      );
    assertSaved(places.flatMap(({ ruleFile, path }) => [ruleFile, path ?? []].flat()));
    const saved = await worker.calls.enforceRows(configDir, keys);
    reachMilestone("enforced");
    this.focus = { file: this.focus.file };
    await this.sendList(false);
    this.lastSave = { count: keys.length, needsTrust: saved.some((each) => each.needsTrust) };
    this.sendOutcome();
  }

  private sendOutcome(): void {
    if (this.lastSave) this.send({ type: "outcome", outcome: outcomeOf(this.lastSave, this.status.latest) });
  }

  private async reveal(key: string): Promise<void> {
    const [{ path, line = 1 } = {}] = await this.worker.calls.placesOfRows(this.configDir, [key]);
    const selection = new vscode.Range(line - 1, 0, line - 1, 0);
    if (path) await vscode.window.showTextDocument(vscode.Uri.file(path), { selection });
  }

  private inTurn(step: () => unknown): void {
    this.work = this.work.then(() => this.attempt(step));
  }

  private async attempt(step: () => unknown): Promise<void> {
    try {
      await step();
    } catch (error) {
      this.lastSave = undefined;
      this.send({ type: "outcome", outcome: { level: "error", message: messageOf(error), buttons: [] } });
    }
  }

  private send(message: ToPage): void {
    if (this.isReady) void this.panel.webview.postMessage(message);
  }
}

function unsavedInstructions(): Record<string, string> {
  const documents = vscode.workspace.textDocuments.filter(
    ({ isDirty, uri }) => isDirty && isInstructionFile(uri.fsPath),
  );
  return Object.fromEntries(documents.map((each) => [comparable(each.uri.fsPath), each.getText()]));
}
