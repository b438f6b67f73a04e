import indefinite from "indefinite";
import type { Edit } from "../text/edit";
import { MARKUP } from "../text/fillers";
import { ENGLISH_WORDS, FOREIGN_WORDS, SHARED_WORDS } from "../text/function-words";
import { isCapitalised, isShouted } from "../text/letter-case";
import type { Document } from "./document";
import { after, before, startsSentence } from "./surroundings";

const ARTICLE = new RegExp(`(?<![\\p{L}\\p{N}'’./-])(an?)${MARKUP}*\\s[\\s${MARKUP}]*$`, "iu");
/** Capitals that are said as a word, as REST and SCRAM are, and not letter by letter. */
const SAID_AS_WORD =
  /^(?:[FHLMNRSX][AEIOU][B-DF-HJ-NP-TV-Z]|(?:S[CHKLMNPTW]R?|F[LR])[AEIOU][A-Z]|[FHLMNRS][AEIOU]{2}[A-Z])/;
const SAID_AS_LETTERS =
  /^(?:LED|FAQ|MIT|SUV|HIV|SOS|SOC|FOV|ROI|NIH|SLAs?|[a-z]?[b-df-hj-np-tv-xz]{2,}\d*|nginx)$/;

/** Turns a preceding "a" into "an", or back, to suit the text that will follow it. */
export function agreeArticle(document: Document, at: number, following: string, gap = ""): Edit[] {
  const context = before(document, at);
  const match = ARTICLE.exec(context + gap);
  const [article, word] = [match?.[1], /^[A-Za-z\d]+/.exec(following)?.[0]];
  if (!match || !article || !word || !isEnglish(context + after(document, at))) return [];
  const start = at - context.length + match.index;
  const earlier = before(document, start);
  const shouted = article !== "a" && isShouted(word) && (article === "AN" || /\p{Lu}{2}\s+$/u.test(earlier));
  // In "plan A works", the A is a label.
  if (article === "A" && !shouted && !startsSentence(document, start) && !isCapitalised(word)) return [];
  const text =
    article.charAt(0) + (takesAn(shouted ? word.toLowerCase() : word) ? (shouted ? "N" : "n") : "");
  return text.length === article.length ? [] : [{ start, end: start + article.length, text }];
}

function takesAn(word: string): boolean {
  const isSpelledOut = SAID_AS_LETTERS.test(word) && !/^[aeiou]/.test(word);
  if (isSpelledOut) return /^[fhlmnrsx]/i.test(word);
  return indefinite(SAID_AS_WORD.test(word) ? word.toLowerCase() : word, { articleOnly: true }) === "an";
}

/** "an" is a preposition in German, and "a" is one in Spanish. */
function isEnglish(text: string): boolean {
  const words = text.toLowerCase().match(/[\p{L}']+/gu) ?? [];
  const count = (test: (word: string) => boolean): number => words.filter(test).length;
  const english = count((word) => ENGLISH_WORDS.has(word)) + count((word) => SHARED_WORDS.has(word)) / 4;
  return english >= count((word) => FOREIGN_WORDS.has(word) || /[à-ž]/.test(word));
}
