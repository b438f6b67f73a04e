import { countTokens } from "gpt-tokenizer/encoding/o200k_base";

// The vocabulary is large and slow to load, so this module is a bundle of its own, imported on first use.

/** The tokenizer is quadratic on a run with no break, such as a page of Chinese, so long runs are cut. */
const LONG_RUN = /(\S{200}|\s{200})/u;
const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() };

export function countBaseTokens(text: string): number {
  return text.split(LONG_RUN).reduce((sum, part) => sum + countTokens(part, AS_PLAIN_TEXT), 0);
}
