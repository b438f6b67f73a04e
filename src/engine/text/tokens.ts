import { once } from "../once";
import { BREAK, MARKUP, OPAQUE, UNSPACED_SCRIPTS } from "./fillers";

const INVISIBLE = `${MARKUP}\u00ad\u200b\u2060`;
const LETTERS = `(?:(?![${UNSPACED_SCRIPTS}ʼ])[\\p{L}\\p{N}\\p{M}_])+`;
const IGNORED = new RegExp(`\ufe0f|[${INVISIBLE}]`, "g");
const NEEDS_NO_NORMALISING = /^[!-~\u4e00-\u9fff]+$/;

/** What follows a word or a sign and is sure not to belong to it. */
const END = `(?:[\\0-\\x7f${OPAQUE}]|$)`;
/** Most tokens need no Unicode tables, which are slow to compile and to match. */
const PLAIN_TOKEN = new RegExp(
  `[${OPAQUE}${BREAK}]+|\\w+(?=${MARKUP}*(?!\\w)${END})|[!-/:-@[-^\`{-~](?=${MARKUP}|${END})`,
  "y",
);
const anyToken = once(() => new RegExp(`${LETTERS}(?:[${INVISIBLE}]+${LETTERS})*|[^]\\p{M}*`, "uy"));

/** Text without the differences that a reader ignores, apart from letter case. */
export function plainForm(text: string): string {
  if (NEEDS_NO_NORMALISING.test(text)) return text;
  return text.replace(IGNORED, "").replace(/[’ʼ‘]/g, "'").replace(/\s+/g, " ").normalize("NFC").trim();
}

/**
 * A text's words, and its other characters one by one. In scripts without spaces, each character is a token.
 * There is a list for each property, since a long text has millions of tokens.
 */
export class Tokens {
  /** In plain form and lower case. */
  readonly keys: string[] = [];
  readonly starts: number[] = [];
  readonly ends: number[] = [];
  readonly afterSpace: boolean[] = [];

  constructor(text: string) {
    let afterSpace = false;
    for (let at = 0; at < text.length;) {
      const character = text.charAt(at);
      const isSpace = character === " " || (!(character > " " && character < "\x7f") && /\s/.test(character));
      if (isSpace || (character > "\x7f" && INVISIBLE.includes(character))) {
        afterSpace ||= isSpace;
        at++;
        continue;
      }
      at = this.add(text, at);
      this.afterSpace.push(afterSpace);
      afterSpace = false;
    }
  }

  private add(text: string, start: number): number {
    let pattern = PLAIN_TOKEN;
    pattern.lastIndex = start;
    if (!pattern.test(text)) {
      pattern = anyToken();
      pattern.lastIndex = start;
      pattern.test(text);
    }
    const word = text.slice(start, pattern.lastIndex);
    this.keys.push((pattern === PLAIN_TOKEN ? word : plainForm(word)).toLowerCase());
    this.starts.push(start);
    this.ends.push(pattern.lastIndex);
    return pattern.lastIndex;
  }
}
