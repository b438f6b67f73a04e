import * as vscode from "vscode";
import { type ClientStatus, hasSubmittedSince, readClientStatus } from "../../agents/claude/client-status";
import { InputError } from "../../engine/limits";
import { findConfigDir } from "../../runtime/config-dir";
import { registerCommand } from "../commands";
import { isExternalEdit, promptEditor } from "../typing/prompts";
import { type ClientTerminal, ClientTerminals } from "./client-terminals";
import { registerCtrlG } from "./ctrl-g";

const START = "Start Claude Code";
const COPY = "Copy Prompt";
const REPLACE = "Replace It";
const ADD = "Add Below It";

const CTRL_C = "\u0003";
const MESSAGE_MS = 10_000;

/** A prompt that was pasted into a terminal. */
interface Sent {
  readonly at: number;
  readonly status?: ClientStatus;
}

export function registerSendPrompt(): vscode.Disposable {
  const configDir = findConfigDir();
  const terminals = new ClientTerminals();
  const lastSent = new WeakMap<vscode.Terminal, Sent>();

  /** With `choice`, the user has said what to do with the prompt that may still be in the box. */
  async function send(document: vscode.TextDocument, choice?: typeof REPLACE | typeof ADD): Promise<void> {
    const client = await terminals.find();
    if (!client) return offerToStart(document);
    const { terminal } = client;
    const status = await readClientStatus(configDir, client);
    if (status?.state === "waiting") return tellOfMenu(terminal);
    // Ctrl+C empties the box, but during a turn it would stop Claude.
    const canReplace = status?.state === "idle";
    if (choice !== ADD && !(choice === REPLACE && canReplace) && (await holdsEarlierPrompt(client, status)))
      return askAboutEarlierPrompt(document, canReplace);

    terminal.show();
    if (choice === REPLACE && canReplace) terminal.sendText(CTRL_C, false);
    terminal.sendText(asPaste((choice === ADD ? "\n\n" : "") + document.getText()), false);
    lastSent.set(terminal, { at: Date.now(), status });
    const advice = "If it is not in the prompt box, close the menu there and send it again.";
    if (status) vscode.window.setStatusBarMessage("Pasted into Claude Code. Press Enter there.", MESSAGE_MS);
    else void vscode.window.showInformationMessage(`Pasted into Claude Code. ${advice}`);
  }

  async function holdsEarlierPrompt({ terminal }: ClientTerminal, status?: ClientStatus): Promise<boolean> {
    const sent = lastSent.get(terminal);
    if (!sent || sent.status?.pid !== status?.pid) return false;
    return !(await hasSubmittedSince(configDir, sent.at, sent.status?.sessionId));
  }

  async function askAboutEarlierPrompt(document: vscode.TextDocument, canReplace: boolean): Promise<void> {
    const choice = await vscode.window.showWarningMessage(
      "The last prompt that you sent was not submitted, so it may still be in Claude Code's prompt box.",
      ...(canReplace ? ([REPLACE, ADD] as const) : ([ADD] as const)),
    );
    if (choice) await send(document, choice);
  }

  async function offerToStart(document: vscode.TextDocument): Promise<void> {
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
    const message = "When Claude Code shows its prompt box, send your prompt.";
    if (await vscode.window.showInformationMessage(message, "Send")) await send(document);
  }

  return vscode.Disposable.from(
    terminals,
    registerCtrlG(terminals),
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

function tellOfMenu(terminal: vscode.Terminal): void {
  terminal.show();
  void vscode.window.showWarningMessage(
    "Your prompt was not sent, because Claude Code has a menu or a question open. Answer it, then send again.",
  );
}

/** One bracketed paste. Control characters go, since one could end the paste and make the rest keystrokes. */
function asPaste(text: string): string {
  return `\u001b[200~${text.trimEnd().replace(/(?![\t\r\n])\p{Cc}/gu, "")}\u001b[201~`;
}
