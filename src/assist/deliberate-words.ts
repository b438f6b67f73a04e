import type { Document } from "../engine/document/document";
import { slice } from "../engine/text/range";

const LETTERS = /[a-z]+/g;
const FEWEST_REPEATS = 3;

/** Words that the text itself vouches for: it has them in its code or identifiers, or keeps repeating them. */
export function deliberateWords({ source, reading, excluded, identifiers }: Document): Set<string> {
  const code = [...excluded, ...identifiers].map((range) => slice(source, range)).join(" ");
  const deliberate = new Set(code.toLowerCase().match(LETTERS));
  const counts = new Map<string, number>();
  for (const word of reading.toLowerCase().match(LETTERS) ?? []) {
    const count = (counts.get(word) ?? 0) + 1;
    counts.set(word, count);
    if (count === FEWEST_REPEATS) deliberate.add(word);
  }
  return deliberate;
}
