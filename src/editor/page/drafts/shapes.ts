import { isJsonObject } from "../../messages";
import { type Row, typed, typedIn } from "./typed";
import { asText, itemsOf } from "./values";

// For a value that may be a list or a map. Switching carries the terms over, and switching back loses nothing.

export function isList(value: unknown): boolean {
  return Array.isArray(value) || typedIn(value)?.lines !== undefined;
}

export function rowsOf(value: unknown): readonly Row[] {
  const input = typedIn(value);
  if (input) return input.rows ?? [];
  return Object.entries(isJsonObject(value) ? value : {}).map(([key, each]) => [key, asText(each)]);
}

export function asList(map: unknown): unknown {
  const rows = rowsOf(map);
  return typed({ rows, lines: [...new Set(rows.map(([term]) => term).filter(Boolean))] });
}

export function asMap(list: unknown): unknown {
  const terms = new Set((typedIn(list)?.lines ?? itemsOf(list)).filter(Boolean));
  const kept = rowsOf(list).filter(([term]) => term === "" || terms.has(term));
  for (const [term] of kept) terms.delete(term);
  return typed({ rows: [...kept, ...[...terms].map((term): Row => [term, ""])] });
}
