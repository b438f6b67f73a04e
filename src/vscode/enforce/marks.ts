import * as vscode from "vscode";
import { counted } from "../../engine/text/counted";
import { BUTTONS } from "../buttons";
import { asMarkdown } from "../markdown-text";
import { keysToEnforce, type LineMark } from "./line-marks";
import type { MarkedFiles, Marks } from "./marked-files";

const ANY_INSTRUCTION_FILE = { scheme: "file", pattern: "**/{*.md,*.mdc,.cursorrules}" };
const COLOURS: Readonly<Record<LineMark["tone"], string>> = {
  good: "charts.green",
  warning: "editorWarning.foreground",
  quiet: "editorCodeLens.foreground",
};

/** In CLAUDE.md and its kin: whether each line is enforced, an action for each, and a summary above the file. */
export function registerInstructionMarks(files: MarkedFiles): vscode.Disposable {
  const decoration = vscode.window.createTextEditorDecorationType({ after: { margin: "0 0 0 2em" } });

  function draw(): void {
    for (const editor of vscode.window.visibleTextEditors) {
      const { document } = editor;
      const { version = document.version, lines = [] } = files.of(document) ?? {};
      // VS Code moves the old marks along with the text until the new ones are there.
      if (version === document.version)
        editor.setDecorations(
          decoration,
          lines.map((mark) => decorationOf(mark, document)),
        );
    }
  }

  function provideCodeActions(document: vscode.TextDocument, { start }: vscode.Range): vscode.CodeAction[] {
    const marks = files.of(document);
    const isAtCursor = ({ line, instructions }: LineMark): boolean =>
      start.line < line && instructions.some((each) => each.line <= start.line + 1);
    const mark = marks?.version === document.version ? marks.lines.find(isAtCursor) : undefined;
    const command = mark && commandFor(mark, document);
    if (!command) return [];
    const action = new vscode.CodeAction(`Copydesk: ${command.title}`, vscode.CodeActionKind.QuickFix);
    action.command = command;
    return [action];
  }

  return vscode.Disposable.from(
    decoration,
    files.onDidChange(draw),
    vscode.window.onDidChangeVisibleTextEditors(draw),
    vscode.languages.registerCodeActionsProvider(
      ANY_INSTRUCTION_FILE,
      { provideCodeActions },
      { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] },
    ),
    vscode.languages.registerCodeLensProvider(ANY_INSTRUCTION_FILE, {
      onDidChangeCodeLenses: files.onDidChange,
      provideCodeLenses(document) {
        const title = summaryOf(files.of(document));
        const command = { ...BUTTONS.enforce, title, arguments: [document.uri.fsPath] };
        return title ? [new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), command)] : [];
      },
    }),
  );
}

function commandFor(mark: LineMark, { uri }: vscode.TextDocument): vscode.Command | undefined {
  if (!mark.action) return undefined;
  return { ...BUTTONS.enforce, title: `${mark.action}…`, arguments: [uri.fsPath, keysToEnforce(mark)] };
}

function decorationOf(mark: LineMark, document: vscode.TextDocument): vscode.DecorationOptions {
  const { end } = document.lineAt(Math.min(mark.line, document.lineCount) - 1).range;
  return {
    range: new vscode.Range(end, end),
    hoverMessage: hoverOf(mark, commandFor(mark, document)),
    renderOptions: { after: { contentText: mark.label, color: new vscode.ThemeColor(COLOURS[mark.tone]) } },
  };
}

/** The file's own words and the link are apart, so that only the link is trusted to run a command. */
function hoverOf({ instructions }: LineMark, command: vscode.Command | undefined): vscode.MarkdownString[] {
  const paragraphs = instructions.flatMap(({ state, effects, note }) => [
    ...effects.map((effect) => `${state === "enforced" ? "Rule" : "Proposed rule"}: ${effect}.`),
    ...(note ? [note] : []),
  ]);
  const about = new vscode.MarkdownString(paragraphs.map(asMarkdown).join("\n\n"));
  if (!command) return [about];
  const query = encodeURIComponent(JSON.stringify(command.arguments))
    .replaceAll("(", "%28")
    .replaceAll(")", "%29");
  const link = new vscode.MarkdownString(`[${command.title}](command:${command.command}?${query})`);
  link.isTrusted = { enabledCommands: [command.command] };
  return [about, link];
}

function summaryOf(marks: Marks | undefined): string {
  if (marks?.problem) return `Copydesk: ${marks.problem}`;
  const all = marks?.lines.flatMap(({ instructions }) => instructions) ?? [];
  if (all.length === 0) return "";
  const count = (wanted: string): number => all.filter(({ state }) => state === wanted).length;
  const parts = [
    `Copydesk has rules for ${count("enforced")} of ${counted(all.length, "instruction")}`,
    count("changed") > 0 && `Update ${count("changed")} that changed…`,
    count("ready") > 0 && `Enforce ${count("ready")}${count("enforced") > 0 ? " more" : ""}…`,
  ];
  return parts.filter(Boolean).join(" · ");
}
