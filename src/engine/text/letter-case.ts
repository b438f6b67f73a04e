export function isCapitalised(text: string): boolean {
  return /^\P{L}*\p{Lu}/u.test(text);
}

export function isShouted(text: string): boolean {
  return /\p{Lu}.*\p{Lu}/su.test(text) && !/\p{Ll}/u.test(text);
}

/** Programs whose names stay in lower case at the start of a sentence, and anything else without a vowel. */
const LOWER_CASE_NAME =
  /^(?:[b-df-hj-np-tv-xz]{2,}|git|grep|curl|sed|awk|pip|uv|yarn|cargo|pytest|mypy|ruff|eslint|esbuild|vitest|nginx|kubectl|systemd|sudo|tmux|stdout|stderr|stdin|localhost)\b(?!['’])/;

/** Leaves a name with capitals of its own, such as "iPhone" or "npm", as it is. */
export function capitalise(text: string): string {
  if (LOWER_CASE_NAME.test(text)) return text;
  return text.replace(/^\p{Ll}(?!\p{L}*\p{Lu})/u, (letter) => letter.toUpperCase());
}

/** Gives `replacement` whatever capitals `found` has beyond those that `term` is written with. */
export function matchCase(replacement: string, found: string, term: string): string {
  if (isShouted(found) && !isShouted(term)) return replacement.toUpperCase();
  const isTitle = (text: string): boolean => text.includes(" ") && text.split(" ").every(isCapitalised);
  if (isTitle(found) && !isTitle(term)) return replacement.split(" ").map(capitalise).join(" ");
  return isCapitalised(found) && !isCapitalised(term) ? capitalise(replacement) : replacement;
}
