/**
 * All the matches of a global pattern that matches no empty text. `matchAll` makes a copy of its pattern for each
 * text, and a large one is then compiled again and again.
 */
export function allMatches(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(text));) matches.push(match);
  return matches;
}
