import { isJsonObject } from "../../messages";

// Some of what a user types has no place in JSON: two rows with one key, a blank line, "1." on the way to "1.5".
// A draft holds such input as it was typed. Fields therefore keep no state, and cannot show one thing and save another.

/** A row of a map. */
export type Row = readonly [key: string, value: string];

/** A field's input as it was typed. */
export interface Typed {
  readonly number?: string;
  readonly lines?: readonly string[];
  /** For `lines`: the file takes a lone item without a list. */
  readonly takesLoneItem?: boolean;
  /** Beside `lines`, these are what the field held before it became a list. */
  readonly rows?: readonly Row[];
}

export const typed = (input: Typed): { $typed: Typed } => ({ $typed: input });

export function typedIn(value: unknown): Typed | undefined {
  return isJsonObject(value) && isJsonObject(value.$typed) ? value.$typed : undefined;
}

/** A draft's value as it goes into the file. */
export function fileValue(value: unknown): unknown {
  const input = typedIn(value);
  if (input) return parsed(input);
  if (!isJsonObject(value) || Object.keys(value).length === 0) return value;
  const entries = Object.entries(value).map(([key, each]) => [key, fileValue(each)] as const);
  const kept = entries.filter(([, each]) => each !== undefined);
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

function parsed({ number, lines, takesLoneItem, rows = [] }: Typed): unknown {
  if (number !== undefined) {
    if (number.trim() === "") return undefined;
    return Number.isFinite(Number(number)) ? Number(number) : number;
  }
  if (lines) {
    const items = lines.map((line) => line.trim()).filter(Boolean);
    return items.length > (takesLoneItem ? 1 : 0) ? items : items[0];
  }
  const filled = rows.filter(([key]) => key.trim() !== "");
  return filled.length > 0 ? Object.fromEntries(filled) : undefined;
}

/** The rows that saving would drop, as sentences. */
export function rowFaults(value: unknown): string[] {
  const input = typedIn(value);
  if (!input) return isJsonObject(value) ? Object.values(value).flatMap(rowFaults) : [];
  const firstRows = new Map<string, number>();
  return (input.lines ? [] : (input.rows ?? [])).flatMap(([key, each], i) => {
    const term = key.trim();
    if (term === "")
      return each.trim() === ""
        ? []
        : `Row ${i + 1} has "${each}", but its first field is empty. Fill it in, or clear the row.`;
    const first = firstRows.get(term) ?? i;
    firstRows.set(term, first);
    return first === i
      ? []
      : `Rows ${first + 1} and ${i + 1} both have "${term}". Change or clear one of them.`;
  });
}
