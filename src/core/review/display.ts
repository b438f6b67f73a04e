import { findingsTo, isBlocked, type Verdict } from "./verdict";
import { blockNotice } from "./wording";

/** A message that reaches the screen piece by piece. */
export interface DisplayedSoFar {
  /** All the pieces before this one. */
  readonly earlier: string;
  readonly piece: string;
  readonly isFinal: boolean;
}

/**
 * What to show for one piece. It is judged with all that came before it, so an open code fence or PEM
 * block is known. An unfinished line waits for its end, so that no half of a key is shown.
 */
export function displayPiece(
  { earlier, piece, isFinal }: DisplayedSoFar,
  judge: (text: string) => Verdict,
): string {
  const wholeLines = (text: string): string => text.slice(0, text.lastIndexOf("\n") + 1);
  const shownSource = wholeLines(earlier);
  const source = isFinal ? earlier + piece : wholeLines(earlier + piece);
  if (source === shownSource) return "";

  const shown = judge(shownSource);
  if (shownSource !== "" && isBlocked(shown)) return "";
  const verdict = judge(source);
  if (isBlocked(verdict)) return `[${blockNotice(findingsTo("block", verdict))}]\n`;
  if (verdict.text.startsWith(shown.text)) return verdict.text.slice(shown.text.length);
  // A fix reaches back into what is already on screen. Show it whole, from where it starts.
  return verdict.text.slice(verdict.locate({ start: shownSource.length, end: source.length }).start);
}
