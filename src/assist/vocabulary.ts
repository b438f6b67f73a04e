import type { Typo } from "./typos";

/** Splits names in camel case too. */
const WORD = /[A-Z]?[a-z]+(?:'[a-z]+)?|[A-Z]+(?![a-z])/g;

/** People make some slips again and again, and so do the people who wrote a project. */
const CONFIDENCE = { beyondDoubt: 0.995, likely: 0.85 };
/** A slip is much rarer than the word that was meant. */
const MEANT_TIMES_MORE = 3;

/** The words that a person or a project uses, each with the number of texts that have it. */
export class Vocabulary {
  private readonly counts = new Map<string, number>();

  constructor(texts: Iterable<string>) {
    for (const text of texts) {
      const words = new Set(text.match(WORD)?.map((word) => word.toLowerCase()));
      for (const word of words) this.counts.set(word, this.count(word) + 1);
    }
  }

  count(word: string): number {
    return this.counts.get(word) ?? 0;
  }

  /** Whether the word is used here as it was typed, and not only as an occasional slip. */
  vouchesFor({ typed, text, confidence }: Typo): boolean {
    const uses = this.count(typed);
    if (uses === 0 || confidence >= CONFIDENCE.beyondDoubt) return false;
    return confidence < CONFIDENCE.likely || this.count(text.toLowerCase()) < MEANT_TIMES_MORE * uses;
  }
}

/** What a project calls things. */
export interface ProjectWords {
  /** From its paths, manifests and branches. These are never typos. */
  readonly names: Vocabulary;
  /** From the text of its files. */
  readonly contents: Vocabulary;
}
