/** American or British spelling. */
export type Variant = "en-US" | "en-GB";

/** The data has these sections in this order, with an empty line between them and one lower-case entry a line. */
export const SECTIONS = ["common", "inflected", "rare", "obscure", "unlisted", "en-US", "en-GB"] as const;
/** One word list of the dictionary file. */
export type Section = (typeof SECTIONS)[number];

/** Only the common words are in order of frequency. Each other section shares one rank. */
export const RANK_OF = { inflected: 30_000, rare: 100_000, obscure: 1_000_000 } as const;

export const FREQUENT_RANK = 12_000;

/** The English words, with how likely each is. */
export class Dictionary {
  private readonly ranks = new Map<string, number>();
  private readonly shelves = new Map<string, string[]>();
  private readonly unlisted: ReadonlySet<string>;
  private readonly respellings: Readonly<Record<Variant, ReadonlyMap<string, string>>>;

  constructor(data: string) {
    const sections = data.split("\n\n");
    const entries = (name: Section): string[] => sections[SECTIONS.indexOf(name)]?.split("\n") ?? [];
    const pairs = (name: Variant): Map<string, string> =>
      new Map(entries(name).map((line) => line.split(" ") as [string, string]));

    for (const [rank, word] of entries("common").entries()) this.shelve(word, rank);
    for (const word of entries("inflected")) this.shelve(word, RANK_OF.inflected);
    for (const word of entries("rare")) this.shelve(word, RANK_OF.rare);
    for (const word of entries("obscure")) this.ranks.set(word, RANK_OF.obscure);
    this.unlisted = new Set(entries("unlisted"));
    this.respellings = { "en-US": pairs("en-US"), "en-GB": pairs("en-GB") };
  }

  has(word: string): boolean {
    return this.ranks.has(word);
  }

  /** 0 for the most frequent word. */
  rankOf(word: string): number | undefined {
    return this.ranks.get(word);
  }

  /** Leaves out the obscure ones. */
  wordsOf(initial: string, length: number): readonly string[] {
    return this.shelves.get(initial + String(length)) ?? [];
  }

  /** Whether a longer common word starts with these letters. */
  startsCommonWord(start: string): boolean {
    const isMatch = (word: string): boolean =>
      word.startsWith(start) && (this.ranks.get(word) ?? Infinity) < RANK_OF.inflected;
    return [1, 2, 3, 4, 5, 6].some((more) =>
      this.wordsOf(start.charAt(0), start.length + more).some(isMatch),
    );
  }

  /** Often written, yet not an English word: most are jargon or belong to another language. */
  isUnlisted(word: string): boolean {
    return this.unlisted.has(word);
  }

  /** How `variant` spells a word that belongs to the other one. */
  respell(word: string, variant: Variant): string | undefined {
    return this.respellings[variant].get(word);
  }

  private shelve(word: string, rank: number): void {
    this.ranks.set(word, rank);
    const label = word.charAt(0) + String(word.length);
    const shelf = this.shelves.get(label);
    if (shelf) shelf.push(word);
    else this.shelves.set(label, [word]);
  }
}
