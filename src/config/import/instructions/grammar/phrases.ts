import { withoutLiterals } from "../sentences";

// Pieces of regular expressions, and the helpers that put them together.

type Parts = readonly string[];
export const pattern = (strings: TemplateStringsArray, ...parts: Parts): string =>
  `(?:${String.raw(strings, ...parts).replace(/\n */g, "")})`;
/** Matches a whole text, in any letter case. A line end in the template is left out, with its indentation. */
export const whole = (strings: TemplateStringsArray, ...parts: Parts): RegExp =>
  new RegExp(`^${pattern(strings, ...parts)}$`, "i");
/** Matches whole words anywhere in a text, in any letter case. */
export const anywhere = (strings: TemplateStringsArray, ...parts: Parts): RegExp =>
  new RegExp(String.raw`(?<![\w-])${pattern(strings, ...parts)}(?!\w)`, "i");

export const CODE = "`[^`]+`";
export const DETERMINERS = pattern`(?:(?:an?|the|any|all|your|my|our|its|these|those|that|this|every|each|any kind of|any form of) )*`;
export const NEVER = pattern`
  never(?:,? ever,?)?|(?:do not|don'?t)(?: ever| you dare)?|avoid|refrain from|stop(?= \w+ing\b)|quit(?= \w+ing\b)|
  (?:must|should|shall|may|will|can) ?(?:not|never)|(?:must|should|ca|wo)n't|under no circumstances?,?(?: (?:should|may|must) you)?|
  (?:are |'re )?(?:not|never) (?:allowed|permitted) to|(?:are )?(?:forbidden|prohibited) (?:to|from)|no more|no`;

/** Splits at a separator that lies outside code, quotations and brackets. */
export function splitAt(text: string, separator: RegExp): string[] {
  const plain = withoutLiterals(text).replace(/\([^()]*\)/g, (aside) => "x".repeat(aside.length));
  const parts: string[] = [];
  let start = 0;
  for (const { 0: found, index } of plain.matchAll(new RegExp(separator, "gi"))) {
    parts.push(text.slice(start, index));
    start = index + found.length;
  }
  return [...parts, text.slice(start)].map((part) => part.trim()).filter(Boolean);
}

/** The text before and after the first separator outside code, quotations and brackets. */
export function cutAt(text: string, separator: RegExp): [before: string, after?: string] {
  const plain = withoutLiterals(text).replace(/\([^()]*\)/g, (aside) => "x".repeat(aside.length));
  const found = separator.exec(plain);
  return found
    ? [text.slice(0, found.index).trim(), text.slice(found.index + found[0].length).trim()]
    : [text];
}

/** The members of "a, b or c". */
export function membersOf(text: string): string[] {
  const separator = /,? (?:and\/or|or|and|nor|&|\+) |, ?| \/ |(?<=[`"])\/(?=[`"])/;
  return splitAt(text, separator).filter(
    (member) =>
      !/^(?:etc\.?|…|\.{3}|(?:anything |any )?(?:similar|equivalent|varia(?:nt|tion))s?(?: \w+| of (?:it|this|them))?|anything like (?:it|that)|the like|so on|friends)$/i.test(
        member,
      ),
  );
}

export const withoutTicks = (text: string): string => text.replaceAll("`", "");

export function codeIn(text: string): string[] {
  return Array.from(text.matchAll(/`([^`]+)`/g), ([, code = ""]) => code.trim());
}

/** Each member's meaning, or undefined unless all of them are understood. */
export function understandAll<T>(
  members: readonly string[],
  understand: (member: string) => T | undefined,
): T[] | undefined {
  const meanings = members.map(understand).filter((meaning) => meaning !== undefined);
  return members.length > 0 && meanings.length === members.length ? meanings : undefined;
}

/** The value of the first row whose pattern matches. */
export function lookUp<T>(rows: readonly (readonly [RegExp, T])[], text: string): T | undefined {
  return rows.find(([matcher]) => matcher.test(text))?.[1];
}

/** The groups of a match that took part in it. */
export function groupsOf(matcher: RegExp, text: string): string[] {
  return matcher.exec(text)?.slice(1).filter(Boolean) ?? [];
}

const LEADING_DETERMINERS = new RegExp(`^${DETERMINERS}`, "i");
export const withoutDeterminers = (phrase: string): string => phrase.replace(LEADING_DETERMINERS, "");
