import type { Document } from "../engine/document/document";
import { startsSentence } from "../engine/document/surroundings";
import type { Edit } from "../engine/text/edit";
import { capitalise, isCapitalised } from "../engine/text/letter-case";
import { overlapping, type Range, rangeOf } from "../engine/text/range";
import { isCertainEnough } from "./certainty";
import { isRegular } from "./coinages";
import { correct, type Correction, PLAIN_TYPO_CONFIDENCE } from "./correction";
import { DeliberateWords } from "./deliberate-words";
import type { Dictionary } from "./dictionary";
import { FOREIGN_WORDS } from "../engine/text/function-words";
import { isEnglish, spellingFor } from "./language";
import { knownCorrection } from "./sounds";

const WORD = /[\p{L}\p{M}\p{N}]+(?:['’]\p{L}+)*/gu;
const ENGLISH_LOOKING = /^[A-Za-z][a-z'’]{2,24}$/;
const MOST_TYPOS = 30;
/** A paragraph with this many plain typos comes from someone who makes many. */
const HEAVY = { typos: 2, share: 0.25 };
/** Bounds the time spent on a paste full of unknown words. */
const MOST_LOOKUPS = 150;

/** A misspelt word, and its correction. */
export interface Typo extends Edit {
  /** In lower case. */
  readonly typed: string;
  readonly confidence: number;
}

/** Without the "'s" of a possessive. */
interface Word extends Range {
  readonly written: string;
  readonly key: string;
}

/**
 * Corrections for the prose of a prompt. Code, names and other languages are left alone.
 * With "en-US" or "en-GB" for `language`, the other's spellings are typos. Another language gets no corrections.
 */
export function findTypos(
  document: Document,
  dictionary: Dictionary,
  ownWords: readonly string[],
  language?: string,
): Typo[] {
  const spelling = spellingFor(language);
  if (spelling === "none") return [];
  const own = new Set(ownWords.flatMap((entry) => wordsIn(entry, 0)).map(({ key }) => key));
  const deliberate = new DeliberateWords(document);
  const correctOnce = rationed((word) => correct(word, dictionary));
  const respell = (word: string): string | undefined =>
    spelling === "either" ? undefined : dictionary.respell(word, spelling);
  const isUnknown = (key: string): boolean =>
    knownCorrection(key) !== undefined ||
    (!dictionary.has(key) && !FOREIGN_WORDS.has(key) && !isRegular(key, dictionary));

  function correctionOf({ key, start, end }: Word, isAmongTypos: boolean): Correction | undefined {
    const respelt = respell(key);
    if (respelt) return { word: respelt, confidence: 1 };
    const correction = isUnknown(key) ? correctOnce(key) : undefined;
    if (!correction || deliberate.isQuoted(key, correction.word)) return undefined;
    const before = document.reading.slice(Math.max(0, start - 30), start).toLowerCase();
    const after = document.reading.slice(end, end + 30).toLowerCase();
    const setting = { before, after, isAmongTypos, isRepeated: deliberate.isRepeated(key) };
    return isCertainEnough(key, correction, setting, dictionary) ? correction : undefined;
  }

  const typos: Typo[] = [];
  for (const block of document.blocks) {
    const words = proseWords(document, block).filter(({ key }) => !own.has(key));
    const checked = words.filter((word) => isEnglishLooking(word) && !isName(document, word));
    const unknown = keysOf(checked).filter(isUnknown);
    if (!isEnglish(keysOf(words), unknown, dictionary, correctOnce)) continue;
    const plain = unknown.filter((key) => (correctOnce(key)?.confidence ?? 0) >= PLAIN_TYPO_CONFIDENCE);
    const isAmongTypos = plain.length >= Math.max(HEAVY.typos, HEAVY.share * words.length);
    for (const word of checked) {
      const { word: meant, confidence = 0 } = correctionOf(word, isAmongTypos) ?? {};
      if (meant) typos.push({ ...replace(word, respell(meant) ?? meant), typed: word.key, confidence });
      if (typos.length === MOST_TYPOS) return typos;
    }
  }
  return typos;
}

function isEnglishLooking({ written, key }: Word): boolean {
  return ENGLISH_LOOKING.test(written) || (written === key && knownCorrection(key) !== undefined);
}

function proseWords(document: Document, block: Range): Word[] {
  return wordsIn(document.reading.slice(block.start, block.end), block.start).filter(
    (word) =>
      !/\d/.test(word.key) &&
      overlapping(document.identifiers, word).length === 0 &&
      !isEnglishIm(document, word),
  );
}

/** Before anything else, "im" is German. */
function isEnglishIm({ reading }: Document, { key, end }: Word): boolean {
  return (
    key === "im" &&
    /^ (?:\w+ing|not|still|just|sure|sorry|done|an?|on|in)\b/.test(reading.slice(end, end + 30))
  );
}

function wordsIn(text: string, offset: number): Word[] {
  return Array.from(text.matchAll(WORD), (match) => {
    const written = match[0].replace(/['’]s$/, "");
    const { start } = rangeOf(match, offset);
    return { start, end: start + written.length, written, key: written.toLowerCase().replaceAll("’", "'") };
  });
}

function keysOf(words: readonly Word[]): string[] {
  return words.map(({ key }) => key);
}

function isName(document: Document, { written, start }: Word): boolean {
  return isCapitalised(written) && !startsSentence(document, start);
}

function replace({ start, end, written }: Word, meant: string): Edit {
  return { start, end, text: isCapitalised(written) ? capitalise(meant) : meant.replace(/^i'/, "I'") };
}

function rationed(lookUp: (word: string) => Correction | undefined): typeof lookUp {
  const answers = new Map<string, Correction | undefined>();
  return (word) => {
    if (!answers.has(word) && answers.size < MOST_LOOKUPS) answers.set(word, lookUp(word));
    return answers.get(word);
  };
}
