import * as vscode from "vscode";

/** Someone's text as Markdown that shows it as it is. Only its code spans are formatted. */
export function asMarkdown(text: string): string {
  const parts = text.split(/((?<!`)`[^`\n]+`(?!`))/);
  return parts.map((part, i) => (i % 2 === 1 ? part : escaped(part))).join("");
}

/** `appendText` writes spaces that do not break, so a long line would wrap in the middle of a word. */
function escaped(text: string): string {
  return new vscode.MarkdownString().appendText(text).value.replaceAll("&nbsp;", " ").replaceAll("<", "\\<");
}
