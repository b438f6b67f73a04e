import { distance } from "fastest-levenshtein";
import { type Dictionary, FREQUENT_RANK, RANK_OF } from "./dictionary";
import { soundAlikes } from "./sounds";

const LETTERS = Array.from("abcdefghijklmnopqrstuvwxyz'");
const RUN_TOGETHER =
  /^(a(?=lot|bit|few)|the|and|for|with|each|at(?=le)|as(?=we)|in(?=th|fa|ca)|on(?=top|the)|of|to(?=th|be)|is|it|does|can|should|only)(.{2,})$/;
const PREFIXED = /^(un|re|de|pre|sub|non|auto|over|multi)(.{7,})$/;
/** A longer word is found by its letters, even if it is spelt by ear. */
const LONGEST_BY_EAR = 8;

/** What a typo may have been meant as, each with its rank by frequency. */
export function candidatesFor(typed: string, dictionary: Dictionary): Map<string, number> {
  const byEar = typed.length <= LONGEST_BY_EAR ? soundAlikes(typed) : [];
  const candidates = new Map<string, number>();
  for (const word of [
    ...oneEditFrom(typed),
    ...byEar,
    ...byEar.flatMap(soundAlikes),
    ...similarTo(typed, dictionary),
  ]) {
    const rank = dictionary.rankOf(word);
    if (rank !== undefined) candidates.set(word, rank);
  }

  // The dictionary lacks many words such as "reuploaded".
  const [, prefix = "", stem = ""] = PREFIXED.exec(typed) ?? [];
  for (const word of stem && !dictionary.has(stem) ? similarTo(stem, dictionary, 3) : [])
    if (!candidates.has(prefix + word)) candidates.set(prefix + word, RANK_OF.obscure);

  const [, first = "", second = ""] = RUN_TOGETHER.exec(typed) ?? [];
  const secondRank = dictionary.rankOf(second) ?? Infinity;
  return secondRank < FREQUENT_RANK ? candidates.set(`${first} ${second}`, secondRank) : candidates;
}

function similarTo(
  typed: string,
  dictionary: Dictionary,
  mostEdits = typed.length < 6 ? 2 : typed.length < 10 ? 3 : 4,
): string[] {
  const within = (initial: string, edits: number): string[] =>
    [-3, -2, -1, 0, 1, 2, 3]
      .filter((longer) => Math.abs(longer) <= edits)
      .flatMap((longer) =>
        dictionary.wordsOf(initial, typed.length + longer).filter((word) => distance(typed, word) <= edits),
      );
  // The first letter may be a stray one, or have changed places.
  return [...within(typed.charAt(0), mostEdits), ...(typed.length > 5 ? within(typed.charAt(1), 2) : [])];
}

function oneEditFrom(word: string): string[] {
  const edited: string[] = [];
  for (let i = 0; i <= word.length; i++) {
    const [head, tail] = [word.slice(0, i), word.slice(i)];
    edited.push(head + tail.slice(1), head + tail.charAt(1) + tail.charAt(0) + tail.slice(2));
    for (const letter of LETTERS) edited.push(head + letter + tail, head + letter + tail.slice(1));
  }
  return edited;
}
