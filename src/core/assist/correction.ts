import { distance } from "fastest-levenshtein";
import type { Dictionary } from "./dictionary";

const LETTERS = Array.from("abcdefghijklmnopqrstuvwxyz'");
const VOWELS = "aeiouy";

/** How much a word's rarity counts against it, beside the cost of the slip. */
const RARITY_WEIGHT = 0.09;

/** The word that was most likely meant: a cheap slip away from a frequent word. */
export function correct(typed: string, dictionary: Dictionary): string | undefined {
  const mostSlips = typed.length < 6 ? 1 : typed.length / 5;
  const further = dictionary.common.filter(
    (word) => word[0] === typed[0] && Math.abs(word.length - typed.length) <= 2 && distance(word, typed) <= 3,
  );
  let best: { word: string; score: number } | undefined;
  for (const word of [...oneEditFrom(typed), ...further]) {
    const rank = dictionary.rankOf(word);
    if (rank === undefined) continue;
    const cost = slipCost(word, typed);
    const score = cost + RARITY_WEIGHT * Math.log(rank + 50) + (word[0] === typed[0] ? 0 : 0.3);
    if (cost <= mostSlips && score < (best?.score ?? Infinity)) best = { word, score };
  }
  return best?.word;
}

function* oneEditFrom(word: string): Generator<string> {
  for (let i = 0; i <= word.length; i++) {
    const [head, tail] = [word.slice(0, i), word.slice(i)];
    yield head + tail.slice(1);
    yield head + tail.charAt(1) + tail.charAt(0) + tail.slice(2);
    for (const letter of LETTERS) yield* [head + letter + tail, head + letter + tail.slice(1)];
  }
}

function soundsAlike(a: string, b: string): boolean {
  return [VOWELS, "csz", "ck"].some((group) => group.includes(a) && group.includes(b));
}

/** An edit distance in which the slips that people make most are the cheapest. */
function slipCost(meant: string, typed: string): number {
  const width = typed.length + 1;
  const costs = new Float32Array((meant.length + 1) * width);
  const at = (i: number, j: number): number =>
    i < 0 || j < 0 ? Infinity : (costs[i * width + j] ?? Infinity);
  for (let i = 0; i <= meant.length; i++) {
    for (let j = i === 0 ? 1 : 0; j <= typed.length; j++) {
      const [m, t] = [meant.charAt(i - 1), typed.charAt(j - 1)];
      const isSwap = m === typed[j - 2] && t === meant[i - 2];
      costs[i * width + j] = Math.min(
        at(i - 1, j) + (m === meant[i - 2] || m === "'" ? 0.4 : 0.65),
        at(i, j - 1) + (t === typed[j - 2] ? 0.5 : 0.9),
        at(i - 1, j - 1) + (m === t ? 0 : soundsAlike(m, t) ? 0.7 : 1),
        isSwap ? at(i - 2, j - 2) + 0.55 : Infinity,
      );
    }
  }
  return at(meant.length, typed.length);
}
