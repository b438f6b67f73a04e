import { type Document, obstacleTo } from "../document/document";
import { messageOf } from "../limits";
import { BREAK, MARKUP } from "../text/fillers";
import { alternatives } from "../text/quote";
import { type Range, rangeOf, slice } from "../text/range";

// Users' regular expressions and their templates.

const PART = new RegExp(`[^\\s${BREAK}](?:[^${BREAK}]*[^\\s${BREAK}])?`, "g");
const NOT_MARKUP = new RegExp(`[^${MARKUP}]`, "g");

export function syntaxError(pattern: string, flags: string): string | undefined {
  try {
    new RegExp(pattern, flags);
    return undefined;
  } catch (error) {
    return messageOf(error).split(": ").at(-1)?.toLowerCase();
  }
}

/** Without the `u` flag, `\p{…}` would match nothing, and `[🚀]` half of a character. So it is added where it is needed. */
export function flagsFor(pattern: string, flags = ""): string {
  if (/[uv]/.test(flags)) return flags;
  const namesProperty = /\\(?:[pP]\{|u\{)/.test(pattern.replaceAll("\\\\", ""));
  const hasAstral = /[\u{10000}-\u{10ffff}]/u.test(pattern) && !syntaxError(pattern, `${flags}u`);
  return namesProperty || hasAstral ? `${flags}u` : flags;
}

/** What is wrong with a pattern, with the likely fix. */
export function patternFault(pattern: string, flags = ""): string | undefined {
  if (pattern.includes("\b")) return 'In JSON, "\\b" is a backspace. Write "\\\\b" for a word boundary.';
  const cause = syntaxError(pattern, flagsFor(pattern, flags));
  const advice = pattern.startsWith("(?i)")
    ? 'Write "flags": "i" in place of (?i).'
    : flagsFor(pattern, flags) !== flags
      ? "With \\p{…} or \\u{…}, the property must exist, and only signs with a special meaning may be escaped."
      : "To match a character such as ( or * itself, put \\\\ before it.";
  return cause && `The pattern is not valid: ${cause}. ${advice}`;
}

/** The matches in one block that the document's scope lets count. The expression needs the `g` flag. */
export function* matchesIn(
  document: Document,
  block: Range,
  expression: RegExp,
): Generator<[Range, RegExpExecArray]> {
  expression.lastIndex = 0;
  if (document.scope === "text") {
    yield* matchesWithoutMarkup(document, block, expression);
    return;
  }
  const text = slice(document.source, block);
  const afterCharacterAt = (at: number): number => at + ((text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1);
  for (let match; (match = expression.exec(text));) {
    const range = rangeOf(match, block.start);
    const obstacle = obstacleTo(range, document);
    if (obstacle && obstacle.start <= range.start) {
      // A match that begins in code must not swallow one that begins after it.
      expression.lastIndex = obstacle.end - block.start;
    } else if (match[0] === "") {
      expression.lastIndex = afterCharacterAt(match.index);
    }
    if (!obstacle) yield [range, match];
  }
}

/** Matches on the words as they are read: across emphasis and links, and in one cell or item at a time. */
function* matchesWithoutMarkup(
  document: Document,
  block: Range,
  expression: RegExp,
): Generator<[Range, RegExpExecArray]> {
  for (const part of slice(document.reading, block).matchAll(PART)) {
    const start = block.start + part.index;
    const offsets = Array.from(part[0].matchAll(NOT_MARKUP), ({ index }) => start + index);
    for (const match of part[0].replaceAll(MARKUP, "").matchAll(expression)) {
      const [first, last] = [offsets[match.index], offsets[match.index + match[0].length - 1]];
      const range = first !== undefined && last !== undefined && { start: first, end: last + 1 };
      if (range && match[0] !== "" && !obstacleTo(range, document)) yield [range, match];
    }
  }
}

/** `String.replace` would run the pattern again and copy the whole block, once for every match. */
export function expand(template: string, match: RegExpExecArray): string {
  const reference = match.length > 10 ? /\$(?:[$&]|\d\d?|<([^>]*)>)/g : /\$(?:[$&]|\d|<([^>]*)>)/g;
  return template.replace(reference, (written, name?: string) => {
    if (written === "$$") return "$";
    if (written === "$&") return match[0];
    if (name !== undefined) return match.groups ? (match.groups[name] ?? "") : written;
    const group = Number(written.slice(1));
    return group > 0 && group < match.length ? (match[group] ?? "") : written;
  });
}

/** A pattern's words, if it is no more than a choice of them. */
export function wordsOf(pattern: string): string | undefined {
  const bare = pattern.replaceAll("\\b", "").replace(/^\((?:\?:)?(.*)\)$/, "$1");
  return /^[\p{L}\p{N} |'-]+$/u.test(bare)
    ? alternatives(bare.split("|").map((each) => `"${each}"`))
    : undefined;
}
