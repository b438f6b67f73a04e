import type { Rule } from "../rule";
import { firstIndex, type Range } from "../text/range";
import { findsSecrets } from "./file-rules";

const KEYWORD = "copydesk-disable-";
/** A comment's opener, the directive, and its rules. What follows " -- " is the writer's reason. */
const DIRECTIVE =
  /(?:<!--|\/\/|\/\*+|#|--|;|%|\.\.|\(\*|\{-|^[ \t]*\*)[ \t]{0,9}copydesk-disable-(next-line|line)(?![\w-])(.*?)(?:-->|\*\/|\*\)|#>|-\}|$)/gm;

/** A comment that suppresses findings on one line. */
interface Suppression {
  readonly comment: Range;
  readonly line: Range;
  /** Ids of rules, or names of packs. With none, it is for every rule. */
  readonly names: readonly string[];
}

/** Tells whether a comment in the text suppresses a rule's finding at an offset. None suppresses a secret. */
export function suppressionsIn(text: string): (rule: Rule, offset: number) => boolean {
  const all = text.includes(KEYWORD)
    ? Array.from(text.matchAll(DIRECTIVE), (match) => read(text, match))
    : [];
  const holds = ({ start, end }: Range, offset: number): boolean => start <= offset && offset <= end;
  return (rule, offset) => {
    if (all.length === 0 || findsSecrets(rule)) return false;
    // Only the comments on the finding's own line, and on the line before, can be for it.
    const next = firstIndex(all, ({ comment }) => comment.start > offset);
    return all
      .slice(Math.max(0, next - 3), next + 2)
      .some(
        ({ comment, line, names }) =>
          (comment.start <= offset && offset < comment.end) ||
          (holds(line, offset) &&
            (names.length === 0 || names.some((name) => rule.id === name || rule.id.startsWith(`${name}/`)))),
      );
  };
}

function read(text: string, { 0: whole, 1: kind, 2: rest = "", index }: RegExpExecArray): Suppression {
  const comment = { start: index, end: index + whole.length };
  const [list = ""] = rest.split(/\s--(?:\s|$)/, 1);
  const own = lineAround(text, index);
  // A formatter may put a blank line after the comment.
  const firstWord = /\S|$/g;
  firstWord.lastIndex = own.end;
  const line = kind === "line" ? own : lineAround(text, firstWord.exec(text)?.index ?? text.length);
  return { comment, line, names: list.split(/[\s,:]+/).filter(Boolean) };
}

function lineAround(text: string, offset: number): Range {
  const isBreak = (at: number): boolean => text[at] === "\n" || text[at] === "\r";
  let [start, end] = [offset, offset];
  while (start > 0 && !isBreak(start - 1)) start--;
  while (end < text.length && !isBreak(end)) end++;
  return { start, end };
}
