/** The data is one lower-case word a line: the common words, most frequent first, an empty line, then the rest. */
export class Dictionary {
  private readonly ranks = new Map<string, number>();
  readonly common: readonly string[];

  constructor(data: string) {
    const [common = [], rare = []] = data.split("\n\n").map((part) => part.split("\n"));
    this.common = common;
    for (const word of rare) this.ranks.set(word, 3 * common.length);
    for (const [rank, word] of common.entries()) this.ranks.set(word, rank);
  }

  has(word: string): boolean {
    return this.ranks.has(word);
  }

  /** 0 for the most frequent word. */
  rankOf(word: string): number | undefined {
    return this.ranks.get(word);
  }
}
