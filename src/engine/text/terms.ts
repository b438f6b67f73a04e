import type { Range } from "./range";
import { Tokens } from "./tokens";

/** A place where one of a list's terms was found. */
export interface TermMatch extends Range {
  readonly term: string;
}

interface Branch {
  /** More than one when terms differ only in case. */
  terms?: string[];
  next?: Map<string, Branch>;
}

/** A document's tokens, and where each different one stands. */
interface Concordance {
  readonly tokens: Tokens;
  readonly places: ReadonlyMap<string, readonly number[]>;
}

const CONTRACTIONS = new Set(["s", "t", "d", "m", "re", "ll", "ve"]);

// Every rule of a review scans the same document, so it is split once.
const concordances = new WeakMap<object, Concordance>();

function concordanceOf(document: { readonly reading: string }): Concordance {
  const known = concordances.get(document);
  if (known) return known;
  const tokens = new Tokens(document.reading);
  const places = new Map<string, number[]>();
  tokens.keys.forEach((key, i) => places.get(key)?.push(i) ?? places.set(key, [i]));
  concordances.set(document, { tokens, places });
  return { tokens, places };
}

/** Finds whole terms in one scan, however many terms there are. */
export class TermIndex {
  private readonly root: Branch = {};

  constructor(terms: Iterable<string>) {
    for (const term of terms) {
      const tokens = new Tokens(term);
      let branch = this.root;
      for (let i = 0; i < tokens.keys.length; i++) {
        const step = stepAt(tokens, i, 0);
        const child = (branch.next ??= new Map<string, Branch>()).get(step) ?? {};
        branch.next.set(step, child);
        branch = child;
      }
      (branch.terms ??= []).push(term);
    }
  }

  /** The longest accepted term at each place, from left to right, without overlaps. */
  find(
    document: { readonly reading: string },
    accept: (match: TermMatch) => boolean = () => true,
  ): TermMatch[] {
    const { next: firsts } = this.root;
    if (!firsts) return [];
    const { tokens, places } = concordanceOf(document);
    const shared = [...(firsts.size < places.size ? firsts : places).keys()].filter((key) => firsts.has(key));
    const matches: TermMatch[] = [];
    for (const i of Int32Array.from(shared.flatMap((key) => places.get(key) ?? [])).sort()) {
      if ((tokens.starts[i] ?? 0) < (matches.at(-1)?.end ?? 0)) continue;
      const match = this.startingAt(tokens, i).find(accept);
      if (match) matches.push(match);
    }
    return matches;
  }

  private startingAt(tokens: Tokens, first: number): TermMatch[] {
    if (isContraction(tokens, first)) return [];
    const matches: TermMatch[] = [];
    let branch: Branch | undefined = this.root;
    for (let i = first; branch && i < tokens.keys.length; i++) {
      branch = branch.next?.get(stepAt(tokens, i, first));
      // "can" is not in "can't", but "sum" is in "sum's".
      if (!branch?.terms || (isContraction(tokens, i + 2) && tokens.keys[i + 2] !== "s")) continue;
      const [start = 0, end = 0] = [tokens.starts[first], tokens.ends[i]];
      matches.unshift(...branch.terms.map((term) => ({ term, start, end })));
    }
    return matches;
  }
}

function stepAt({ keys, afterSpace }: Tokens, i: number, first: number): string {
  return (afterSpace[i] && i > first ? " " : "") + (keys[i] ?? "");
}

/** Whether the token is the part of a contraction after its apostrophe. */
function isContraction({ keys, afterSpace }: Tokens, i: number): boolean {
  return (
    i >= 2 && keys[i - 1] === "'" && !afterSpace[i - 1] && !afterSpace[i] && CONTRACTIONS.has(keys[i] ?? "")
  );
}
