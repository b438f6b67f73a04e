import { BREAK, MARKUP, OPAQUE, UNSPACED_SCRIPTS } from "./fillers";
import type { Range } from "./range";

export interface TermMatch extends Range {
  readonly term: string;
}

interface Token extends Range {
  readonly key: string;
  readonly afterSpace: boolean;
}

interface Branch {
  /** More than one when terms differ only in case. */
  terms?: string[];
  next?: Map<string, Branch>;
}

const INVISIBLE = `${MARKUP}\u00ad\u200b\u2060`;
const LETTERS = `(?:(?![${UNSPACED_SCRIPTS}ʼ])[\\p{L}\\p{N}\\p{M}_])+`;
// A word, or any other single character. In scripts without spaces, each character is a token.
const TOKEN = new RegExp(
  `(\\s+)|[${OPAQUE}${BREAK}]+|\\w+(?![^\\0-\\x7f]|\\w)|${LETTERS}(?:[${INVISIBLE}]+${LETTERS})*|[^${INVISIBLE}]\\p{M}*`,
  "gu",
);
const NEEDS_NO_NORMALISING = /^[!-~\u4e00-\u9fff]+$/;
const IGNORED = new RegExp(`\ufe0f|[${INVISIBLE}]`, "g");
const CONTRACTIONS = new Set(["s", "t", "d", "m", "re", "ll", "ve"]);

/** Text without the differences that a reader ignores, apart from letter case. */
export function plainForm(text: string): string {
  return text.replace(IGNORED, "").replace(/[’ʼ‘]/g, "'").replace(/\s+/g, " ").normalize("NFC").trim();
}

function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  let afterSpace = false;
  for (const { 0: word, 1: space, index } of text.matchAll(TOKEN)) {
    if (!space) {
      const key = (NEEDS_NO_NORMALISING.test(word) ? word : plainForm(word)).toLowerCase();
      tokens.push({ key, afterSpace, start: index, end: index + word.length });
    }
    afterSpace = Boolean(space);
  }
  return tokens;
}

// Every rule of a review scans the same passage, so it is split once.
const tokensOf = new WeakMap<object, Token[]>();

/** Finds whole terms in one scan, however many terms there are. */
export class TermIndex {
  private readonly root: Branch = {};

  constructor(terms: Iterable<string>) {
    for (const term of terms) {
      let branch = this.root;
      for (const [i, token] of tokenize(term).entries()) {
        const step = stepFor(token, i === 0);
        const child = (branch.next ??= new Map<string, Branch>()).get(step) ?? {};
        branch.next.set(step, child);
        branch = child;
      }
      (branch.terms ??= []).push(term);
    }
  }

  /** The longest accepted term at each place, from left to right, without overlaps. */
  find(
    passage: { readonly reading: string },
    accept: (match: TermMatch) => boolean = () => true,
  ): TermMatch[] {
    const tokens = tokensOf.get(passage) ?? tokenize(passage.reading);
    tokensOf.set(passage, tokens);
    const matches: TermMatch[] = [];
    for (const [i, token] of tokens.entries()) {
      if (token.start < (matches.at(-1)?.end ?? 0) || !this.root.next?.has(token.key)) continue;
      const match = this.startingAt(tokens, i, token.start).find(accept);
      if (match) matches.push(match);
    }
    return matches;
  }

  private startingAt(tokens: readonly Token[], first: number, start: number): TermMatch[] {
    if (isContraction(tokens, first)) return [];
    const matches: TermMatch[] = [];
    let branch: Branch | undefined = this.root;
    for (let i = first, token; branch && (token = tokens[i]); i++) {
      branch = branch.next?.get(stepFor(token, i === first));
      // "can" is not in "can't", but "sum" is in "sum's".
      if (!branch?.terms || (isContraction(tokens, i + 2) && tokens[i + 2]?.key !== "s")) continue;
      const { end } = token;
      matches.unshift(...branch.terms.map((term) => ({ term, start, end })));
    }
    return matches;
  }
}

function stepFor({ key, afterSpace }: Token, isFirst: boolean): string {
  return afterSpace && !isFirst ? ` ${key}` : key;
}

/** Whether the token is the part of a contraction after its apostrophe. */
function isContraction(tokens: readonly Token[], i: number): boolean {
  const [apostrophe, ending] = [tokens[i - 1], tokens[i]];
  if (i < 2 || apostrophe?.key !== "'" || !ending) return false;
  return !apostrophe.afterSpace && !ending.afterSpace && CONTRACTIONS.has(ending.key);
}
