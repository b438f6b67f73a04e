import { eld } from "eld/extrasmall";

// A bundle of its own, for the size of the language models.

/** The detector reads only the start of what it is given, so a long text is judged piece by piece. */
const PIECE = /[^]{1,300}(?: |$)|[^]{1,300}/gu;
const MOST_PIECES = 200;

/** Technical prose borrows many English words, so a close call goes to the wanted language. */
const CLEAR_LEAD = 1.12;

/** The language that most of a text is in, if it is clearly not the wanted one. */
export function otherLanguage(prose: string, wanted: string): string | undefined {
  const lengths = new Map<string, number>();
  for (const piece of (prose.match(PIECE) ?? []).slice(0, MOST_PIECES)) {
    const result = eld.detect(piece);
    const scores = result.getScores();
    const isOther =
      result.isReliable() && (scores[result.language] ?? 0) > CLEAR_LEAD * (scores[wanted] ?? 0);
    const found = isOther ? result.language : wanted;
    lengths.set(found, (lengths.get(found) ?? 0) + piece.length);
  }
  const [[commonest] = [wanted]] = [...lengths].sort((a, b) => b[1] - a[1]);
  return commonest === wanted ? undefined : commonest;
}
