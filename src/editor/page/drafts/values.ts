import { isJsonObject, type JsonObject } from "../../messages";

// A form's value is JSON as the rule file has it, so any part of it may be of any type.

export const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

export function asText(value: unknown): string {
  return typeof value === "string" ? value : value === undefined ? "" : JSON.stringify(value);
}

/** One value or a list of them, as texts. */
export const itemsOf = (value: unknown): string[] => [value ?? []].flat().map(asText);

export function valueAt(value: unknown, ...path: readonly string[]): unknown {
  return path.reduce((outer, key) => (isJsonObject(outer) ? outer[key] : undefined), value);
}

/** A copy with one value set or removed. An object goes when its last key does. */
export function withValueAt(outer: unknown, [key, ...rest]: readonly string[], value: unknown): unknown {
  if (key === undefined) return value;
  const current = isJsonObject(outer) ? outer : {};
  const entries = Object.entries({ ...current, [key]: withValueAt(current[key], rest, value) });
  const kept = entries.filter(([, each]) => each !== undefined);
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

export function without(value: JsonObject, keys: readonly string[]): JsonObject {
  return Object.fromEntries(Object.entries(value).filter(([key]) => !keys.includes(key)));
}
