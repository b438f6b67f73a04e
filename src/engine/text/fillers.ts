// A document's `reading` is its source with some characters overwritten by these, one for one.

/** Stands for inline markup. A reader passes over it. */
export const MARKUP = "\u2063";

/** Stands for code and whatever else is excluded. It reads as a word that matches nothing. */
export const OPAQUE = "\ufffc";

/** Stands for what lies between blocks or table cells. No phrase runs across it. */
export const BREAK = "\u001c";

/** Scripts written without spaces, as the inside of a character class. */
export const UNSPACED_SCRIPTS = ["Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar"]
  .map((script) => `\\p{sc=${script}}`)
  .join("");
