import type { Tree } from "@lezer/common";
import { type Element, parser, Strikethrough, Table, TaskList } from "@lezer/markdown";

// The parser takes quadratic time over one block's unclosed markup, and over deep nesting. Both are bounded here,
// at sizes that no writing reaches.

/** A block's marks times its length, past which it is read in parts. */
const MOST_WORK = 1_000_000;
const FEWEST_MARKS = 64;
/** Unclosed parentheses since the last space. The parser reads each unclosed link target up to a space. */
const MOST_OPEN_PARENS = 64;
const MARK = /`+|[[\]*_~<()]|\s/g;
const DEEP_NESTING = /^(?:(?:[ \t]*(?:>|[-*+][ \t]|\d{1,9}[.)][ \t])){32}[ \t]*|[ \t]{128,})\S/gm;

// Without HTML blocks, the text between two tags is a paragraph, so its prose is seen.
const markdownParser = parser.configure([Table, TaskList, Strikethrough, { remove: ["HTMLBlock"] }]);
const parseWhole = markdownParser.parseInline.bind(markdownParser);

markdownParser.parseInline = (text, offset): Element[] => {
  if (text.length ** 2 <= MOST_WORK) return parseWhole(text, offset);
  const cuts = cutsIn(text);
  return cuts.flatMap((start, i) => parseWhole(text.slice(start, cuts[i + 1]), offset + start));
};

/** At a line's or a sentence's end outside code if there is one in time, else at a space, else anywhere. */
function cutsIn(text: string): number[] {
  const cuts = [0];
  let [start, marks, openParens, openTicks] = [0, 0, 0, ""];
  for (const { 0: mark, index } of text.matchAll(MARK)) {
    const isSpace = mark.trim() === "";
    const load = marks < FEWEST_MARKS ? 0 : (marks * (index - start)) / MOST_WORK;
    const endsSentence = mark === "\n" || text[index - 1] === ".";
    const mostLoad = isSpace && !openTicks ? (endsSentence ? 1 : 3) : 4;
    if (load > mostLoad || openParens > MOST_OPEN_PARENS) {
      cuts.push(index);
      [start, marks, openParens, openTicks] = [index, 0, 0, ""];
    }
    if (isSpace) openParens = 0;
    else if (mark === "(") openParens++;
    else if (mark === ")") openParens = Math.max(openParens - 1, 0);
    else marks++;
    if (mark.startsWith("`")) openTicks = openTicks === mark ? "" : openTicks || mark;
  }
  return cuts;
}

/** Offsets in the tree are offsets in `text`. */
export function parseTree(text: string): Tree {
  return markdownParser.parse(text.replace(DEEP_NESTING, (lead) => `${lead.slice(0, -1)}x`));
}
