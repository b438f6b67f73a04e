import * as z from "zod";
import { messageOf } from "../limits";
import { obstacleTo, type Passage } from "../text/passage";
import { quote } from "../text/quote";
import { overlapping, type Range, rangeOf, slice } from "../text/range";
import { defineCheck, type Hit, isAlreadyReplaced } from "./check";

export const regex = defineCheck({
  name: "regex",
  description: "Text that matches a regular expression.",
  options: {
    pattern: z.string().min(1).meta({ title: "Pattern", description: "A JavaScript regular expression." }),
    flags: z
      .string()
      .optional()
      .meta({ title: "Flags", description: "Any of i (ignore case), m, s, and u or v." }),
    replace: z.string().optional().meta({
      title: "Replace with",
      description: "$& is the match; $1 and $<name> are its groups. Without one, Claude is asked to redraft.",
      whenEmpty: "Delete the match",
    }),
    multiline: z
      .boolean()
      .optional()
      .meta({ title: "Match across blocks", description: "Otherwise a match stays in one Markdown block." }),
  },
  cannotFix: ({ replace }) => (replace === undefined ? 'Add "replace"' : undefined),
  faults({ pattern, flags = "" }) {
    if (syntaxError("", flags) || flags.includes("y")) {
      return [
        { key: "flags", message: `${quote(flags)} are not valid flags. Use any of i, m, s, and u or v.` },
      ];
    }
    if (pattern.includes("\b")) {
      return [
        { key: "pattern", message: 'In JSON, "\\b" is a backspace. Write "\\\\b" for a word boundary.' },
      ];
    }
    const cause = syntaxError(pattern, flags);
    const advice = pattern.startsWith("(?i)")
      ? 'Write "flags": "i" in place of (?i).'
      : "To match a character such as ( or * itself, put \\\\ before it.";
    return cause ? [{ key: "pattern", message: `The pattern is not valid: ${cause}. ${advice}` }] : [];
  },
  compile({ pattern, flags = "", replace, multiline }) {
    const expression = new RegExp(pattern, `${flags.replace("g", "")}g`);
    return (passage) => {
      const blocks = multiline ? [{ start: 0, end: passage.source.length }] : passage.blocks;
      return blocks.flatMap((block) => [...search(passage, block, expression, replace)]);
    };
  },
});

function syntaxError(pattern: string, flags: string): string | undefined {
  try {
    new RegExp(pattern, flags);
    return undefined;
  } catch (error) {
    return messageOf(error).split(": ").at(-1)?.toLowerCase();
  }
}

function* search(passage: Passage, block: Range, expression: RegExp, template?: string): Generator<Hit> {
  const text = slice(passage.source, block);
  const afterCharacterAt = (at: number): number => at + ((text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1);
  expression.lastIndex = 0;
  for (let match; (match = expression.exec(text));) {
    const range = rangeOf(match, block.start);
    const obstacle = obstacleTo(range, passage);
    if (obstacle && obstacle.start <= range.start) {
      // A match that begins in code must not swallow one that begins after it.
      expression.lastIndex = obstacle.end - block.start;
    } else if (match[0] === "") {
      expression.lastIndex = afterCharacterAt(match.index);
    }
    if (obstacle) continue;
    const hit = template === undefined ? report(range, match) : propose(passage, range, match, template);
    if (hit) yield hit;
  }
}

function report(range: Range, [found]: RegExpExecArray): Hit | undefined {
  return found === "" ? undefined : { ...range, message: `Avoid ${quote(found)}.` };
}

function propose(passage: Passage, range: Range, match: RegExpExecArray, template: string): Hit | undefined {
  const [found] = match;
  const text = expand(template, match);
  const losesCode = overlapping(passage.spared, range).some(
    (span) => !text.includes(slice(passage.source, span)),
  );
  if (losesCode || isAlreadyReplaced(passage.source, range.start, found, text)) return undefined;
  const message = text === "" ? `Delete ${quote(found)}.` : `Write ${quote(text)} for ${quote(found)}.`;
  return { ...range, message, edits: [{ ...range, text }] };
}

/** `String.replace` would run the pattern again and copy the whole block, once for every match. */
function expand(template: string, match: RegExpExecArray): string {
  const reference = match.length > 10 ? /\$(?:[$&]|\d\d?|<([^>]*)>)/g : /\$(?:[$&]|\d|<([^>]*)>)/g;
  return template.replace(reference, (written, name?: string) => {
    if (written === "$$") return "$";
    if (written === "$&") return match[0];
    if (name !== undefined) return match.groups ? (match.groups[name] ?? "") : written;
    const group = Number(written.slice(1));
    return group > 0 && group < match.length ? (match[group] ?? "") : written;
  });
}
