import type { Document } from "../engine/document/document";
import { startsSentence } from "../engine/document/surroundings";
import type { Edit } from "../engine/text/edit";
import { capitalise, isCapitalised } from "../engine/text/letter-case";
import { overlapping, type Range, rangeOf } from "../engine/text/range";
import { correct, type Correction, PLAIN_TYPO_CONFIDENCE } from "./correction";
import { deliberateWords } from "./deliberate-words";
import type { Dictionary } from "./dictionary";
import { FOREIGN_WORDS } from "../engine/text/function-words";
import { isEnglish, spellingFor } from "./language";

const WORD = /[\p{L}\p{M}\p{N}]+(?:['’]\p{L}+)*/gu;
const ENGLISH_LOOKING = /^[A-Za-z][a-z'’]{2,24}$/;
const MOST_TYPOS = 30;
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
  const deliberate = deliberateWords(document);
  const correctOnce = rationed((word) =>
    correct(word, dictionary, deliberate.has(word) ? PLAIN_TYPO_CONFIDENCE : 0),
  );
  const respell = (word: string): string | undefined =>
    spelling === "either" ? undefined : dictionary.respell(word, spelling);
  const isUnknown = (key: string): boolean => !dictionary.has(key) && !FOREIGN_WORDS.has(key);

  const edits: Typo[] = [];
  for (const block of document.blocks) {
    const words = proseWords(document, block).filter(({ key }) => !own.has(key));
    const checked = words.filter((word) => ENGLISH_LOOKING.test(word.written) && !isName(document, word));
    if (!isEnglish(keysOf(words), keysOf(checked).filter(isUnknown), dictionary, correctOnce)) continue;
    for (const word of checked) {
      const { word: meant = respell(word.key), confidence = Infinity } =
        (isUnknown(word.key) ? correctOnce(word.key) : undefined) ?? {};
      if (meant) edits.push({ ...replace(word, respell(meant) ?? meant), typed: word.key, confidence });
      if (edits.length === MOST_TYPOS) return edits;
    }
  }
  return edits;
}

function proseWords(document: Document, block: Range): Word[] {
  return wordsIn(document.reading.slice(block.start, block.end), block.start).filter(
    (word) => !/\d/.test(word.key) && overlapping(document.identifiers, word).length === 0,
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
