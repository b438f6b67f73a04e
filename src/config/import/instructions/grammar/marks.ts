import { NEVER } from "./phrases";

// What people put around a line or a title.

export const SYMBOLS =
  /^(?:(?:[\p{Extended_Pictographic}✓✗✘•→!]|\ufe0f|\u200d)\s*|\d+(?:\.\d+)*[.)] )+|\s*[\p{Extended_Pictographic}\ufe0f]+$/gu;
export const CROSS = /^[❌🚫⛔✗✘🛑]/u;
/** A crossed line that says what happens is an example of a failure, in some setting. */
export const OUTCOME = /→|->|\b(?:fails?|errors?|breaks?|won't)\b/i;
export const TICK = /^[✅✓✔]/u;
export const HAS_MOOD = new RegExp(
  `^(?:you |please )?(?:${NEVER}|always|must|only|prefer|instead)(?!\\w)`,
  "i",
);

/** Without emoji, numbering, asides and the closing colon. */
export function bare(title: string): string {
  return title
    .replace(SYMBOLS, "")
    .replace(/ \([^()]*\)(?=:?$)| [-–—] [A-Z ]+$/, "")
    .replace(/\s*[:.!]+$/, "")
    .trim();
}
