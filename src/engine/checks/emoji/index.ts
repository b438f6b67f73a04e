import { type Document, isInside, obstacleTo } from "../../document/document";
import { deleteWords } from "../../document/rewording";
import { wordsAround } from "../../document/surroundings";
import { once } from "../../once";
import type { Edit } from "../../text/edit";
import { allMatches } from "../../text/matches";
import { quote } from "../../text/quote";
import { overlapping, type Range, rangeOf, slice } from "../../text/range";
import { defineCheck, type Hit } from "../check";
import { type Status, statusOf } from "./statuses";

/** Signs that are text unless they ask to be drawn as emoji: ©, arrows, shapes, card suits, ticks and keys. */
const TEXT_SIGNS = "©®™ℹ↔-↪⌨⏏▪-◾★☐-☒♀-♯✔✖⬅-⬇➡‼⁉〰";
const PICTURE = String.raw`(?![©®™])\p{Extended_Pictographic}\ufe0f|[\p{Emoji_Presentation}[\p{Extended_Pictographic}--[${TEXT_SIGNS}]]]`;
/** Skin tones, the tags of a region's flag, and further pictures that are joined to it. */
const PARTS = String.raw`[\p{Emoji_Modifier}\u{e0020}-\u{e007f}]|\u200d\p{Extended_Pictographic}\ufe0f?`;
/** By its grammar: `\p{RGI_Emoji}` lists thousands of strings, and can take seconds on one reply. */
const EMOJI = String.raw`(?:[\d#*]\ufe0f\u20e3|(?:${PICTURE})(?:${PARTS})*)`;
const runs = once(() => new RegExp(`${EMOJI}(?: ?${EMOJI})*`, "gv"));
const MAY_HAVE_EMOJI = /[\u2190-\u2bff\u3030-\u3299\ud83c-\ud83e]|\ufe0f/;

const ARROWS: Readonly<Record<string, string>> = { "➡️": "→", "⬅️": "←", "⬆️": "↑", "⬇️": "↓", "↔️": "↔" };
const WORD = /[\p{L}\p{N}\ufffc]/u;
const NEEDS_A_NOUN = /\b(?:an?|the|with|as|of|to|by|is|are|and|or|shows?|uses?|prints?) $/i;

export const emoji = defineCheck({
  kind: "finder",
  name: "emoji",
  description: "Emoji, which are deleted. One that reports a status becomes a word.",
  options: {},
  brief: () => "Use no emoji.",
  // Whether a tick is needed depends on the rest of its list, and a reply of emoji alone is not emptied.
  unfinishedAt(text) {
    if (!MAY_HAVE_EMOJI.test(text)) return undefined;
    if (!WORD.test(text)) return 0;
    const lastLines = text.split(/\n[ \t\r]*\n/).at(-1) ?? "";
    const hasStatus = allMatches(lastLines, runs()).some(([run]) => statusOf(run));
    return hasStatus ? text.length - lastLines.length : undefined;
  },
  compile: () => (document) => {
    if (!MAY_HAVE_EMOJI.test(document.reading)) return [];
    const found = allMatches(document.reading, runs()).map((match) => rangeOf(match));
    const ranges = found.filter((range) => !obstacleTo(range, document));
    const mixed = mixedLists(document, ranges);
    const hasWords = WORD.test(document.reading);
    return ranges.map((range): Hit => {
      const edits = editsFor(document, range, overlapping(mixed, range).length > 0, hasWords);
      return { ...range, message: `Write this without ${quote(slice(document.source, range))}.`, edits };
    });
  },
});

/** Runs of lines in which the emoji report different states, so that each tells its line from the others. */
function mixedLists({ source }: Document, ranges: readonly Range[]): Range[] {
  return Array.from(source.matchAll(/(?:^[ \t]*\S.*(?:\r?\n|$))+/gm), (match) => rangeOf(match)).filter(
    (lines) =>
      new Set(overlapping(ranges, lines).flatMap((range) => statusOf(slice(source, range)) ?? [])).size > 1,
  );
}

/** Undefined where the sentence needs the emoji and no word for it is known. */
function editsFor(
  document: Document,
  range: Range,
  isInMixedList: boolean,
  hasWords: boolean,
): Edit[] | undefined {
  const run = slice(document.source, range);
  const around = wordsAround(document, range.start, range.end);
  const [earlier, later] = [around[0].split("\n").at(-1) ?? "", around[1].split("\n")[0] ?? ""];
  const write = (text: string | undefined): Edit[] | undefined => (text ? [{ ...range, text }] : undefined);
  const status = statusOf(run);

  const key = /^([\d#*])\ufe0f?\u20e3$/.exec(run)?.[1];
  if (key) return write(!WORD.test(earlier) && WORD.test(later) ? `${key}.` : key);
  if (ARROWS[run] && WORD.test(earlier)) return write(ARROWS[run]);

  const endsItsPart = !WORD.test(later.split(/[,|·]/)[0] ?? "");
  const isCell = isInside(document, range, "table-cell") && !WORD.test(earlier);
  const isValue = endsItsPart && (isCell || !hasWords || /(?:[:=→]|\s[-–—])\s*$/.test(earlier));
  if (isValue || (/^ ?(?:=|means\b)/.test(later) && !NEEDS_A_NOUN.test(earlier)))
    return write(status?.word ?? starsIn(run));

  const isBetweenWords = /[\p{L}\p{N}] $/u.test(earlier) && /^ \p{L}/u.test(later);
  if (NEEDS_A_NOUN.test(earlier) || (isBetweenWords && /^ \p{Ll}/u.test(later) && !status)) return undefined;
  if (status && isNeeded(status, earlier + later, isInMixedList))
    return write(`(${status.word.toLowerCase()})`);
  // It stood in for the punctuation.
  if (isBetweenWords && /^ \p{Lu}/u.test(later))
    return [{ start: range.start - 1, end: range.end, text: status ? ":" : "." }];
  if (/[!-~]$/.test(earlier) && /^[A-Za-z]/.test(later) && !/[(["'/-]$/.test(earlier)) return write(" ");
  return deleteWords(document, range);
}

function isNeeded({ isAlwaysNeeded, isStatedBy }: Status, line: string, isInMixedList: boolean): boolean {
  return (isAlwaysNeeded === true || isInMixedList) && WORD.test(line) && !isStatedBy.test(line);
}

function starsIn(run: string): string | undefined {
  const count = /^(?:⭐\ufe0f? ?)+$/u.test(run) ? run.split("⭐").length - 1 : 0;
  return count > 0 ? `${count} ${count === 1 ? "star" : "stars"}` : undefined;
}
