import { type Document, obstacleTo } from "../engine/document/document";
import type { Edit } from "../engine/text/edit";
import { rangeOf } from "../engine/text/range";

/** Other words are doubled on purpose, as in "had had", "very very" and "go go". */
const NEVER_DOUBLED = "the|an?|to|of|and|for|with|we|i|it|my|your";
/** Before anything else, "i" may be a variable. */
const AFTER_I =
  `am|was|have|had|do|don'?t|did|didn'?t|can|can'?t|could|will|would|should|think|thought|want|wanted|need|
  mean|meant|know|see|saw|get|got|tried|ran|just|also|still|like|guess|believe|added|changed|made|use|used`.replace(
    /\s/g,
    "",
  );

const TIDYING: readonly (readonly [RegExp, string])[] = [
  [/(?<!\S)(?:[Uu]+[hm]|[Ee]rm),? +(?=\p{L})/gu, ""],
  [new RegExp(String.raw`(?<!\S)(${NEVER_DOUBLED}) (?=\1 \p{L})`, "gu"), ""],
  [/(?<=\p{L}) +(?=[,?!](?: \p{L}|$))/gmu, ""],
  [/(?<=[\p{L},])(?: {2}|\u00a0 ?)(?=\p{L})/gu, " "],
  [
    new RegExp(
      String.raw`(?<!\S|(?:variable|index|counter|loop) )i(?= (?:${AFTER_I})\b|['’](?:m|ve|ll|d)\b)`,
      "g",
    ),
    "I",
  ],
  [/[“”]/g, '"'],
  [/[‘’]/g, "'"],
];

/** What dictation and word processors leave behind. */
export function findUntidy(document: Document): Edit[] {
  const edits = TIDYING.flatMap(([pattern, text]) =>
    Array.from(document.reading.matchAll(pattern), (match) => ({ ...rangeOf(match), text })),
  );
  return edits.filter((edit) => !obstacleTo(edit, document));
}
