import { alternatives, oneLine, quote } from "../../engine/text/quote";

const MOST_ITEMS = 3;

/** The texts in a value that may be one text, a list, or something invalid. */
export function textsOf(value: unknown): string[] {
  return [value].flat().filter((each): each is string => typeof each === "string" && each !== "");
}

/** Joins the parts of a phrase that are present. */
export function joined(parts: readonly unknown[], separator = " "): string {
  return textsOf(parts).join(separator);
}

export function allOf(items: readonly string[]): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items.at(-1) ?? ""}`;
}

/** The first few items in words, and a count of the rest. */
export function firstFew<T>(items: readonly T[], word: (item: T) => string): string[] {
  if (items.length <= MOST_ITEMS + 1) return items.map(word);
  const rest = (items.length - MOST_ITEMS).toLocaleString("en");
  return [...items.slice(0, MOST_ITEMS).map(word), `${rest} more`];
}

/** A command, glob or pattern as a Markdown code span, shortened if it is long. */
export function codeSpan(text: string): string {
  const shown = quote(text).slice(1, -1);
  if (!shown.includes("`")) return `\`${shown}\``;
  const fence = "`".repeat(Math.max(...(shown.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return `${fence} ${shown} ${fence}`;
}

/** Each text of a value as code, joined with "or". It is empty if there is none. */
export function code(value: unknown): string {
  return alternatives(firstFew(textsOf(value), codeSpan));
}

/** A value in quotes. It is empty if the value is no text. */
export function quoted(value: unknown): string {
  return typeof value === "string" ? quote(value) : "";
}

/** A number or a name, as it is written. */
export function plain(value: unknown): string {
  return typeof value === "number" || typeof value === "string" ? oneLine(String(value)) : "…";
}

export function amount(count: unknown, unit: string): string {
  return `${plain(count)} ${unit}${count === 1 ? "" : "s"}`;
}

/** What a table has for a key that a user wrote. */
export function lookUp<T>(table: Readonly<Record<string, T>>, key: unknown): T | undefined {
  return typeof key === "string" && Object.hasOwn(table, key) ? table[key] : undefined;
}
