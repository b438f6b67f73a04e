import { changedSpan } from "./changed-span";
import { CUT_REACH, cutsBetween } from "./token-chunks";
import { TokenScale, WEIGHT_OF_A_TOKEN, type Weights } from "./token-scale";
import FITTED from "./token-weights.json";
import type { ModelFamily } from "./tokens";

// The vocabulary is large and slow to load, so this module is a bundle of its own, imported on first use.

/** Estimates Claude's tokens. It remembers the last text, and counts again only the chunks that changed. */
export class TokenCounter {
  private readonly scale: TokenScale;
  private text = "";
  /** Where each chunk of `text` ends, and what it weighs. */
  private ends = [0];
  private weights = [0];
  private total = 0;

  constructor(family: ModelFamily = "current", fitted: Weights = FITTED[family]) {
    this.scale = new TokenScale(fitted);
  }

  count(text: string): number {
    const { start, oldEnd, newEnd } = changedSpan(this.text, text);
    const first = this.chunkReaching(start);
    const last = this.chunkReaching(oldEnd + CUT_REACH + 1);
    const growth = newEnd - oldEnd;
    const ends = cutsBetween(text, start, newEnd + CUT_REACH + 1);
    ends.push((this.ends[last] ?? 0) + growth);
    const weights = ends.map((end, index) =>
      this.scale.weigh(text.slice(ends[index - 1] ?? this.ends[first - 1] ?? 0, end)),
    );

    this.total += sum(weights) - sum(this.weights.slice(first, last + 1));
    for (let i = last + 1; i < this.ends.length; i++) this.ends[i] = (this.ends[i] ?? 0) + growth;
    this.ends = replace(this.ends, first, last + 1, ends);
    this.weights = replace(this.weights, first, last + 1, weights);
    this.text = text;
    return text === "" ? 0 : Math.max(1, Math.round(this.total / WEIGHT_OF_A_TOKEN));
  }

  /** The first chunk that ends at `offset` or later, or else the last. */
  private chunkReaching(offset: number): number {
    let [low, high] = [0, this.ends.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.ends[middle] ?? 0) < offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

/** `splice` spares a keystroke the copying, but a large paste would overflow the stack with arguments. */
function replace(list: number[], start: number, end: number, items: readonly number[]): number[] {
  if (items.length > 1000) return list.slice(0, start).concat(items, list.slice(end));
  list.splice(start, end - start, ...items);
  return list;
}
