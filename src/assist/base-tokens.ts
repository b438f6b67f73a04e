import { encode, setMergeCacheSize } from "gpt-tokenizer/encoding/o200k_base";

const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() };

setMergeCacheSize(20_000);

/** The ranks of a chunk's `o200k_base` tokens. */
export function baseTokens(chunk: string): number[] {
  // The tokenizer caches slices of its input, and a slice keeps the whole prompt alive. This makes a copy.
  return encode(` ${chunk}`.slice(1), AS_PLAIN_TEXT);
}
