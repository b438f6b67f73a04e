import { type Range, slice } from "../text/range";
import { languageOf } from "./source-files";

const OPENER =
  /^\s*(?:\/\*[*!]*|\/\/[/!]*|#+|--(?:\[\[)?|<!--|<#|\{-|\(\*|;+|=begin|[rRuU]?(?:"{3}|'{3}))[ \t]*/;
const CONTINUATION = /^\s*(?:(?:\*(?!\/)|\/\/[/!]*|#)(?:[ \t]+|$))?/;
const CLOSER = / ?(?:\*+\/|-->|#>|-\}|\*\)|\]\]|=end|"{3}|'{3})?$/;

async function commentsIn(source: string, path: string): Promise<Range[]> {
  const language = languageOf(path);
  return language ? (await import("./comment-tokenizer")).findComments(source, language) : [];
}

/**
 * A source file's comments as Markdown, with each word at the offset that it has in the file. Code and markers
 * become white space that indents nothing, and each comment is a paragraph.
 */
export async function commentsAsMarkdown(written: string, path: string): Promise<string> {
  // The grammars know no lone \r as a line end.
  const source = written.replace(/\r(?!\n)/g, "\n");
  const parts: string[] = [];
  let at = 0;
  for (const line of (await commentsIn(source, path)).flatMap((comment) => linesOf(source, comment))) {
    const gap = source.slice(at, line.start);
    const goesOn = /^[ \t\r]*\n[\s*/#!;-]*$/.test(gap) && gap.split("\n").length === 2;
    parts.push(goesOn ? "\n".padStart(gap.length) : blankLine(gap.length), slice(source, line));
    at = line.end;
  }
  return parts.join("") + blankLine(source.length - at);
}

/** Spaces at the end of a paragraph would cost the Markdown parser quadratic time, so they get a line of their own. */
function blankLine(length: number): string {
  return length < 2 ? "\n".repeat(length) : `\n${" ".repeat(length - 2)}\n`;
}

/** A source file with spaces in place of its comments. */
export async function withoutComments(source: string, path: string): Promise<string> {
  const comments = await commentsIn(source, path);
  const code = comments.map(
    (comment, i) =>
      source.slice(comments[i - 1]?.end ?? 0, comment.start) + slice(source, comment).replace(/\S/g, " "),
  );
  return code.join("") + source.slice(comments.at(-1)?.end ?? 0);
}

/** The words of each line of a comment. */
function linesOf(source: string, comment: Range): Range[] {
  const lines = [...slice(source, comment).matchAll(/.+/g)];
  return lines.flatMap(({ 0: line, index }, i) => {
    const lead = (i === 0 ? OPENER : CONTINUATION).exec(line)?.[0].length ?? 0;
    const isInBlock = i > 0 || !/^\s*(?:\/\/|#|;|--(?!\[))/.test(line);
    const end = i === lines.length - 1 && isInBlock ? line.trimEnd().search(CLOSER) : line.trimEnd().length;
    return lead < end ? { start: comment.start + index + lead, end: comment.start + index + end } : [];
  });
}
