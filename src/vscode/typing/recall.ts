import { basename } from "node:path";
import * as vscode from "vscode";
import { oneLine } from "../../engine/text/quote";
import { registerCommand } from "../commands";
import type { WorkerClient } from "../worker/client";
import { openNewPrompt, promptEditor } from "./prompts";

interface Row extends vscode.QuickPickItem {
  readonly text: string;
}

/** A picker over Claude Code's prompt history. The worker has masked its keys and passwords. */
export function registerRecall(worker: WorkerClient, configDir: string): vscode.Disposable {
  return registerCommand("copydesk.recallPrompt", async () => {
    const text = await pick(worker, configDir);
    if (text === undefined) return;
    const editor = promptEditor() ?? (await openNewPrompt());
    // It goes in beside a half-typed draft, and never over it.
    const at = editor.selection.end;
    const line = editor.document.lineAt(at).text;
    const apart = (neighbour: string): string => (neighbour.trim() === "" ? "" : "\n\n");
    const paragraph = apart(line.slice(0, at.character)) + text + apart(line.slice(at.character));
    await editor.edit((builder) => builder.insert(at, paragraph));
  });
}

function pick(worker: WorkerClient, configDir: string): Promise<string | undefined> {
  const picker = vscode.window.createQuickPick<Row>();
  picker.placeholder = "Search your earlier prompts";
  return new Promise<string | undefined>((resolve, reject) => {
    async function search(query: string): Promise<void> {
      const prompts = await worker.calls.searchHistory(configDir, query);
      if (query !== picker.value) return;
      picker.items = prompts.map(({ text, project, time }) => ({
        text,
        // "$(" would start an icon.
        label: oneLine(text.slice(0, 200)).replaceAll("$(", "\\$("),
        description: `${basename(project)} ${new Date(time).toLocaleDateString()}`,
        // The picker's own filter would hide the fuzzy matches.
        alwaysShow: true,
      }));
    }
    picker.onDidChangeValue((query) => search(query).catch(reject));
    picker.onDidAccept(() => resolve(picker.activeItems[0]?.text));
    picker.onDidHide(() => resolve(undefined));
    picker.show();
    search("").catch(reject);
  }).finally(() => picker.dispose());
}
