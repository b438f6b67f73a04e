import * as vscode from "vscode";
import { DEFAULT_DEBOUNCE_MS, Scheduler } from "../../assist/scheduler";
import type { Range } from "../../engine/text/range";
import { after } from "../../runtime/timer";
import { registerCommand } from "../commands";
import { rangeIn } from "../ranges";
import type { WorkerClient } from "../worker/client";
import type { WindowHelp } from "../worker/typing";
import { AssistView } from "./assist-view";
import { Composition } from "./composition";
import { MeterItem } from "./meter-item";
import { Pastes } from "./pastes";
import { assistSettings, openNewPrompt, placeOf, promptEditor, promptIn, PROMPTS } from "./prompts";
import { SecretWarnings } from "./secret-warnings";

const SELECTION_DEBOUNCE_MS = 150;

interface Answer {
  readonly editor: vscode.TextEditor;
  readonly cursor: vscode.Position;
  readonly help: WindowHelp;
  /** From a range in the prompt to one in its document. */
  readonly locate: (range: Range) => vscode.Range;
}

/** The token meter and the suggestions of prompt documents. */
export function registerTyping(
  worker: WorkerClient,
  configDir: string,
  log: vscode.LogOutputChannel,
): vscode.Disposable {
  const [view, meter, secrets, pastes] = [
    new AssistView(),
    new MeterItem(),
    new SecretWarnings(),
    new Pastes(),
  ];
  const composition = new Composition(restart);
  const logFailure = (error: unknown): void => log.warn("No help for this prompt.", error);
  let ruleFileDebounceMs: number | undefined;

  const scheduler = new Scheduler<Answer | undefined>({
    after,
    log: logFailure,
    async compute(_, signal) {
      const editor = promptEditor();
      if (!editor) return undefined;
      const { document } = editor;
      const cursor = editor.selection.active;
      const { text, offset } = promptIn(document);
      const shifted = ({ start, end }: Range, by: number): Range => ({
        start: Math.max(0, start + by),
        end: Math.max(0, end + by),
      });
      const cancel = (): void => void (worker.isRunning && worker.calls.cancelAssist().catch(logFailure));
      signal.addEventListener("abort", cancel);
      const pasted = pastes.in(document).map((range) => shifted(range, -offset));
      const help = await worker.calls.assist(
        placeOf(document, configDir),
        text,
        Math.max(0, document.offsetAt(cursor) - offset),
        pasted,
      );
      signal.removeEventListener("abort", cancel);
      for (const cause of help.dropped) log.warn(cause);
      ruleFileDebounceMs = help.debounceMs;
      return { editor, cursor, help, locate: (range) => rangeIn(document, shifted(range, offset)) };
    },
    show(answer) {
      if (!answer) return view.clear();
      const { editor, help, locate } = answer;
      view.show(editor, help, locate);
      meter.setMeter(help.meter);
      secrets.show(
        editor.document,
        help.secrets.map((secret) => ({ range: locate(secret), message: secret.message })),
      );
    },
  });

  const selectionScheduler = new Scheduler<string | undefined>({
    after,
    log: logFailure,
    compute: async (text) => {
      const document = promptEditor()?.document;
      return document && text !== ""
        ? worker.calls.countSelection(placeOf(document, configDir), text)
        : undefined;
    },
    show: (label) => meter.setSelection(label),
  });

  function restart(): void {
    const document = promptEditor()?.document;
    if (!document || composition.isActive) return scheduler.clear();
    scheduler.changed(
      () => document.getText(),
      ruleFileDebounceMs ?? assistSettings().get("debounceMs", DEFAULT_DEBOUNCE_MS),
    );
  }

  function switchEditor(): void {
    meter.setMeter(undefined);
    selectionScheduler.clear();
    composition.watch(promptEditor() !== undefined);
    restart();
  }

  const answerFor = (document: vscode.TextDocument): Answer | undefined =>
    scheduler.answerFor(() => document.getText());

  async function accept(): Promise<void> {
    const editor = promptEditor();
    const answer = editor && answerFor(editor.document);
    if (!answer?.help.rewrite) return;
    const { edits } = answer.help.rewrite;
    // One call is one undo step, and VS Code refuses it if a keystroke is still on its way.
    await answer.editor.edit((builder) => {
      for (const edit of edits) builder.replace(answer.locate(edit), edit.text);
    });
    // Replacing text under the cursor leaves it selected.
    answer.editor.selection = new vscode.Selection(answer.editor.selection.end, answer.editor.selection.end);
  }

  switchEditor();
  return vscode.Disposable.from(
    registerCommand("copydesk.newPrompt", openNewPrompt),
    registerCommand("copydesk.acceptSuggestion", accept),
    registerCommand("copydesk.dismissSuggestion", () => scheduler.clear()),
    vscode.languages.registerInlineCompletionItemProvider(PROMPTS, {
      provideInlineCompletionItems(document, position) {
        const answer = answerFor(document);
        const text = answer?.cursor.isEqual(position) ? answer.help.continuation : undefined;
        return text ? [new vscode.InlineCompletionItem(text, new vscode.Range(position, position))] : [];
      },
    }),
    vscode.workspace.onDidChangeTextDocument((event) => {
      if (event.document !== promptEditor()?.document || event.contentChanges.length === 0) return;
      pastes.follow(event);
      restart();
    }),
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
      if (textEditor !== promptEditor()) return;
      selectionScheduler.changed(
        () => textEditor.document.getText(textEditor.selection),
        SELECTION_DEBOUNCE_MS,
      );
    }),
    vscode.window.onDidChangeActiveTextEditor(switchEditor),
    // Changing a document's language opens it anew.
    vscode.workspace.onDidOpenTextDocument((document) => {
      if (document === vscode.window.activeTextEditor?.document) switchEditor();
    }),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration("copydesk.assist")) restart();
    }),
    { dispose: () => [scheduler, selectionScheduler].forEach((each) => each.clear()) },
    composition,
    secrets,
    meter,
    view,
  );
}
