import * as vscode from "vscode";
import { DEFAULT_DEBOUNCE_MS, Scheduler } from "../../assist/scheduler";
import type { Range } from "../../engine/text/range";
import { after } from "../../runtime/timer";
import { registerCommand } from "../commands";
import { rangeIn } from "../ranges";
import type { WorkerClient } from "../worker/client";
import { type Answer, ghostTextOf, visibleRewriteOf } from "./answer";
import { AssistView } from "./assist-view";
import { ADD_WORD } from "./change-marks";
import { Composition } from "./composition";
import { MeterItem } from "./meter-item";
import { Pastes } from "./pastes";
import { registerPlaceholder } from "./placeholder";
import { assistSettings, openNewPrompt, placeOf, promptEditor, promptIn, PROMPTS } from "./prompts";
import { SecretWarnings } from "./secret-warnings";

const SELECTION_DEBOUNCE_MS = 150;

/** The token meter and the suggestions of prompt documents. */
export function registerTyping(
  worker: WorkerClient,
  configDir: string,
  log: vscode.LogOutputChannel,
): vscode.Disposable {
  const [view, meter, secrets] = [new AssistView(), new MeterItem(), new SecretWarnings()];
  const composition = new Composition(restart);
  const pastes = new Pastes(() => composition.isActive);
  /** The keys of the changes that Esc has dismissed in each prompt. */
  const dismissed = new WeakMap<vscode.TextDocument, readonly string[]>();
  const logFailure = (error: unknown): void => log.warn("No help for this prompt.", error);
  let ruleFileDebounceMs: number | undefined;

  const scheduler = new Scheduler<Answer | undefined>({
    after,
    log: logFailure,
    async compute(_, signal) {
      const editor = promptEditor();
      if (!editor) return undefined;
      const { document } = editor;
      const { text: input, offset } = promptIn(document);
      if (input === "") dismissed.delete(document);
      const cursor = Math.max(0, document.offsetAt(editor.selection.active) - offset);
      const { untyped, pasted } = pastes.in(document);
      const cancel = (): void => void (worker.isRunning && worker.calls.cancelAssist().catch(logFailure));
      signal.addEventListener("abort", cancel);
      const help = await worker.calls.assist(placeOf(document, configDir), {
        input,
        cursor,
        untyped: untyped.map((range) => shifted(range, -offset)),
        pasted: pasted.map((range) => shifted(range, -offset)),
        dismissed: dismissed.get(document),
      });
      signal.removeEventListener("abort", cancel);
      for (const cause of help.dropped) log.warn(cause);
      ruleFileDebounceMs = help.debounceMs;
      return { editor, cursor, help, locate: (range) => rangeIn(document, shifted(range, offset)) };
    },
    show(answer) {
      if (!answer) return view.clear();
      const { editor, help, locate } = answer;
      view.show(answer);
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
    const rewrite = answer && visibleRewriteOf(answer);
    if (!rewrite) return;
    // One call is one undo step, and VS Code refuses it if a keystroke is still on its way.
    await answer.editor.edit((builder) => {
      for (const change of rewrite.changes) builder.replace(answer.locate(change), change.text);
    });
    // Replacing text under the cursor leaves it selected.
    answer.editor.selection = new vscode.Selection(answer.editor.selection.end, answer.editor.selection.end);
  }

  function dismiss(): void {
    scheduler.revise((answer) => {
      if (!answer) return undefined;
      const { document } = answer.editor;
      const keys = answer.help.suggestion?.changes.map(({ key }) => key) ?? [];
      dismissed.set(document, [...(dismissed.get(document) ?? []), ...keys]);
      return { ...answer, help: { ...answer.help, suggestion: undefined } };
    });
  }

  async function addWord(word: unknown): Promise<void> {
    await worker.calls.addWord(configDir, String(word));
    restart();
  }

  switchEditor();
  return vscode.Disposable.from(
    registerCommand("copydesk.newPrompt", openNewPrompt),
    registerCommand("copydesk.acceptSuggestion", accept),
    registerCommand("copydesk.dismissSuggestion", dismiss),
    registerCommand(ADD_WORD, addWord),
    registerPlaceholder(),
    vscode.languages.registerInlineCompletionItemProvider(PROMPTS, {
      provideInlineCompletionItems(document, position) {
        const answer = answerFor(document);
        const isAtCursor = answer
          ?.locate({ start: answer.cursor, end: answer.cursor })
          .start.isEqual(position);
        const text = answer && isAtCursor ? ghostTextOf(answer) : undefined;
        return text ? [new vscode.InlineCompletionItem(text, new vscode.Range(position, position))] : [];
      },
    }),
    vscode.workspace.onDidChangeTextDocument((event) => {
      if (event.document === promptEditor()?.document && event.contentChanges.length > 0) restart();
    }),
    vscode.window.onDidChangeTextEditorVisibleRanges(() => view.describe()),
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
    pastes,
    secrets,
    meter,
    view,
  );
}

function shifted({ start, end }: Range, by: number): Range {
  return { start: Math.max(0, start + by), end: Math.max(0, end + by) };
}
