import type { Edit } from "../text/edit";
import { capitalise, isCapitalised } from "../text/letter-case";
import type { Passage } from "../text/passage";
import { overlapping, type Range, rangeOf } from "../text/range";
import { startsSentence } from "../text/rewording";
import { correct } from "./correction";
import type { Dictionary } from "./dictionary";

const WORD = /[\p{L}\p{M}\p{N}]+(?:['’]\p{L}+)*/gu;
const ENGLISH_LOOKING = /^[A-Za-z][a-z'’]{2,24}$/;
const MOST_TYPOS = 30;

interface Word extends Range {
  readonly written: string;
  readonly key: string;
}

/** Corrections for the prose of a prompt. Code, names and other languages are left alone. */
export function findTypos(passage: Passage, dictionary: Dictionary, ownWords: readonly string[]): Edit[] {
  const own = new Set(ownWords.map((word) => word.toLowerCase()));
  const isKnown = ({ key }: Word): boolean =>
    [key, key.replace(/'s$/, "")].some((form) => dictionary.has(form) || own.has(form));

  const unknown = passage.blocks.flatMap((block) => {
    const words = wordsIn(passage, block);
    const strange = words.filter((word) => !isKnown(word) && !isName(passage, word));
    return isEnglish(words, strange, dictionary)
      ? strange.filter(({ written }) => ENGLISH_LOOKING.test(written))
      : [];
  });
  return unknown.slice(0, MOST_TYPOS).flatMap(({ start, end, written, key }) => {
    const meant = correct(key, dictionary);
    return meant
      ? [{ start, end, text: isCapitalised(written) ? capitalise(meant) : meant.replace(/^i'/, "I'") }]
      : [];
  });
}

function wordsIn(passage: Passage, block: Range): Word[] {
  return Array.from(passage.reading.slice(block.start, block.end).matchAll(WORD), (match) => ({
    ...rangeOf(match, block.start),
    written: match[0],
    key: match[0].toLowerCase().replaceAll("’", "'"),
  })).filter((word) => !/\d/.test(word.key) && overlapping(passage.identifiers, word).length === 0);
}

function isName(passage: Passage, { written, start }: Word): boolean {
  return isCapitalised(written) && !startsSentence(passage, start);
}

/** Other languages have many unknown words, and few of English's commonest. */
function isEnglish(words: readonly Word[], unknown: readonly Word[], dictionary: Dictionary): boolean {
  const everyday = words.filter(({ key }) => key.length > 2 && (dictionary.rankOf(key) ?? Infinity) < 4000);
  return unknown.length <= Math.max(1, 2 * everyday.length) || unknown.length <= words.length / 5;
}
