import * as vscode from "vscode";
import { InputError } from "../../engine/limits";
import { registerCommand } from "../commands";
import { isExternalEdit, promptEditor } from "../typing/prompts";
import { ClientTerminals } from "./client-terminals";

const START = "Start Claude Code";
const COPY = "Copy Prompt";

export function registerSendPrompt(): vscode.Disposable {
  const terminals = new ClientTerminals();

  async function send(document: vscode.TextDocument): Promise<void> {
    const terminal = await terminals.find();
    if (terminal) {
      terminal.show();
      terminal.sendText(asPaste(document.getText()), false);
      return;
    }
    const choice = await vscode.window.showInformationMessage(
      "No terminal in this window is running Claude Code.",
      START,
      COPY,
    );
    if (choice === COPY) await vscode.env.clipboard.writeText(document.getText());
    if (choice !== START) return;
    const started = vscode.window.createTerminal("Claude Code");
    started.show();
    started.sendText(vscode.workspace.getConfiguration("copydesk").get("claudeCommand", "claude"));
    // It may open with a dialog, which must not get the prompt as its keys.
    if (
      await vscode.window.showInformationMessage(
        "When Claude Code shows its prompt box, send your prompt.",
        "Send",
      )
    )
      await send(document);
  }

  return vscode.Disposable.from(
    terminals,
    registerCommand("copydesk.sendPrompt", async () => {
      const document = promptEditor()?.document;
      if (!document?.getText().trim())
        throw new InputError('Write a prompt first, with "Copydesk: New Prompt".');
      if (!isExternalEdit(document)) return send(document);
      // Claude Code is waiting for this file to be saved and closed.
      if (await document.save()) await vscode.commands.executeCommand("workbench.action.closeActiveEditor");
    }),
  );
}

/** One bracketed paste. Control characters go, since one could end the paste and make the rest keystrokes. */
function asPaste(text: string): string {
  return `\u001b[200~${text.trimEnd().replace(/(?![\t\r\n])\p{Cc}/gu, "")}\u001b[201~`;
}
