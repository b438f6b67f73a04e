import * as z from "zod";
import type { JsonObject } from "../../engine/json";
import { quote } from "../../engine/text/quote";
import { Unconvertible } from "./conversion";
import { escapeRegex, spellingsOf, toJavaScript } from "./foreign-regex";

// hookify's conditions as regular expressions and globs.

export const condition = z.object({
  field: z.string(),
  operator: z.string().default("regex_match"),
  pattern: z.string().min(1),
});
export type Condition = z.output<typeof condition>;

function sourceOf({ operator, pattern }: Condition): string {
  const literal = escapeRegex(pattern);
  switch (operator) {
    case "regex_match": {
      const regex = toJavaScript(pattern);
      if (/[^i]/.test(regex.flags) && /\(\?[ims]+\)|\\[pPu]\{/.test(pattern.replace(/^\(\?i\)/, "")))
        throw new Unconvertible(`The pattern ${quote(pattern)} needs flags other than i.`);
      return regex.pattern;
    }
    case "not_regex_match":
      return `^(?![^]*?(?:${sourceOf({ field: "", operator: "regex_match", pattern })}))`;
    case "contains":
      return literal;
    case "not_contains":
      return `^(?![^]*${literal})`;
    case "equals":
      return `^${literal}$`;
    case "starts_with":
      return `^${literal}`;
    case "ends_with":
      return `${literal}$`;
    default:
      throw new Unconvertible(`The operator ${quote(operator)} is not one of hookify's.`);
  }
}

export const isRegex = ({ operator }: Condition): boolean => operator.endsWith("regex_match");

function lookaheadsFor(conditions: readonly Condition[]): string {
  const lookahead = (source: string): string =>
    source.startsWith("^(?![^]*") ? source.slice(1) : `(?=[^]*?(?:${source}))`;
  return `^${conditions.map(sourceOf).map(lookahead).join("")}`;
}

export function allOf(conditions: readonly Condition[]): string {
  return conditions.length === 1 ? conditions.map(sourceOf).join("") : lookaheadsFor(conditions);
}

/** The first condition finds the place. The others have to hold for the whole file. */
export function regexFor(conditions: readonly Condition[]): JsonObject {
  const first = conditions.find(({ operator }) => operator === "regex_match" || operator === "contains");
  const others = conditions.filter((each) => each !== first);
  const place = first ? sourceOf(first) : "(?<=^\\s*)\\S.*";
  return {
    pattern: others.length > 0 ? `(?:${place})(?<=${lookaheadsFor(others)}[^]*)` : place,
    flags: conditions.some(isRegex) ? "i" : undefined,
    multiline: true,
  };
}

/** Globs where they can say the same, since those are easier to read. */
export function pathKeysFor(conditions: readonly Condition[]): JsonObject {
  try {
    return { paths: globsFor(conditions) };
  } catch {
    return {
      paths: ["**"],
      when: { matches: allOf(conditions), ignoreCase: conditions.some(isRegex) || undefined },
    };
  }
}

function globsFor(conditions: readonly Condition[]): string[] {
  const wanted = conditions.filter(({ operator }) => operator !== "not_contains");
  if (wanted.length > 1)
    throw new Unconvertible("A rule on new text takes one condition that a path must meet.");
  const excluded = conditions
    .filter(({ operator }) => operator === "not_contains")
    .flatMap((each) => globsOf({ ...each, operator: "contains" }).map((glob) => `!${glob}`));
  return [...(wanted[0] ? globsOf(wanted[0]) : ["**"]), ...excluded];
}

function globsOf(condition: Condition): string[] {
  const END = "\u0001";
  const ANYTHING = "\u0002";
  const pattern = sourceOf(condition).replace(/(?<!\\)\$/g, END);
  const spellings = spellingsOf({ pattern, flags: "" }, ANYTHING);
  if (!spellings)
    throw new Unconvertible(`The path ${quote(condition.pattern)} cannot be written as a glob.`);
  return spellings.flatMap((spelling) => {
    const body = spelling
      .replace(/[*?[\]{}()!]/g, "\\$&")
      .replaceAll(`/${ANYTHING}`, "/**/*")
      .replaceAll(ANYTHING, "*");
    const start = (body.startsWith("/") ? `**${body}` : `**/*${body}`).replace(/\/\*\*(?!\/)/g, "/*");
    if (start.endsWith(END)) return [start.slice(0, -1)];
    return start.endsWith("/") ? [`${start}**`] : [start.replace(/\*?$/, "*"), start.replace(/\*?$/, "*/**")];
  });
}
