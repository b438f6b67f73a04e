import { baseTokens } from "./base-tokens";
import { featuresOf, VOCABULARY_SIZE } from "./token-features";

/** Weights are whole thousandths of a token, so that sums are exact in any order. */
export const WEIGHT_OF_A_TOKEN = 1000;

/** What each trait of a token adds to the estimate, by its name. */
export type Weights = Readonly<Record<string, number>>;

/** Only a repeating pattern goes further without a cut, and samples tell what the rest of it weighs. */
const LONGEST_READ = 1024;
const SAMPLE_LENGTH = 256;

/** Tells what a chunk of text weighs in Claude's tokens, in a time that does not grow with its length. */
export class TokenScale {
  private readonly byRank = new Int32Array(VOCABULARY_SIZE);

  constructor(private readonly weights: Weights) {}

  weigh(chunk: string): number {
    const { samples, share } = samplesOf(chunk);
    let sum = 0;
    for (const sample of samples) {
      for (const rank of baseTokens(sample)) sum += this.byRank[rank] ||= this.weighToken(rank);
    }
    return Math.round(sum / share);
  }

  private weighToken(rank: number): number {
    const sum = featuresOf(rank).reduce((total, feature) => total + (this.weights[feature] ?? 0), 0);
    return Math.max(1, sum);
  }
}

/** The parts of a chunk that are read, and the share of it that they make up. */
export function samplesOf(chunk: string): { samples: string[]; share: number } {
  if (chunk.length <= LONGEST_READ) return { samples: [chunk], share: 1 };
  const count = LONGEST_READ / SAMPLE_LENGTH;
  const wholeCharacter = (at: number): number => ((chunk.codePointAt(at - 1) ?? 0) > 0xffff ? at - 1 : at);
  const samples = Array.from({ length: count }, (_, index) => {
    const start = Math.floor(((index + 0.5) * chunk.length) / count - SAMPLE_LENGTH / 2);
    return chunk.slice(wholeCharacter(start), wholeCharacter(start + SAMPLE_LENGTH));
  });
  return { samples, share: LONGEST_READ / chunk.length };
}
