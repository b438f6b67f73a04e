import { once } from "../once";
import type { Range } from "./range";

/** Two characters of katakana, of Thai or Lao, or of Han, between which only a dictionary can tell a word's end. */
const SEGMENTED = /^[\u30a0-\u30ff]{2}$|^[\u0e00-\u0eff]{2}$|^[\u4e00-\u9fff]{2}$/;
const WINDOW = 20;

const segmenter = once(() => new Intl.Segmenter(undefined, { granularity: "word" }));

/** Whether a range lies inside one longer word of a script without spaces, as ログ does in プログラム. */
export function splitsWord(text: string, { start, end }: Range): boolean {
  const isJoined = (at: number): boolean => SEGMENTED.test(text.slice(Math.max(0, at - 1), at + 1));
  if (!isJoined(start) && !isJoined(end)) return false;
  const from = Math.max(0, start - WINDOW);
  const word = segmenter()
    .segment(text.slice(from, end + WINDOW))
    .containing(start - from);
  return (
    word !== undefined && word.segment.length > end - start && from + word.index + word.segment.length >= end
  );
}
