import { createHash } from "node:crypto";

export function quantile(values: readonly number[], share: number): number {
  return (
    values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(share * values.length))] ?? NaN
  );
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

export function millisecondsFor(run: () => unknown): number {
  const start = performance.now();
  run();
  return performance.now() - start;
}

/** Stands in for a random number, and is the same on every run and machine. */
export function hashOf(key: string): number {
  return createHash("sha256").update(key).digest().readUInt32BE();
}

export function printTable(rows: readonly (readonly (string | number)[])[]): void {
  const cells = rows.map((row) => row.map(String));
  const widthOf = (column: number): number => Math.max(...cells.map((row) => row[column]?.length ?? 0));
  for (const row of cells)
    console.log(
      row
        .map((cell, i) => cell.padEnd(widthOf(i)))
        .join("  ")
        .trimEnd(),
    );
}
