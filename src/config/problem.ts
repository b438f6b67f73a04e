import { closest, distance } from "fastest-levenshtein";
import type { Position } from "../engine/text/position";
import { alternatives, oneLine, quote } from "../engine/text/quote";

/** A mistake in a rule file. Its message includes the likely fix. */
export interface Problem extends Position {
  readonly file: string;
  readonly severity: "error" | "warning";
  readonly message: string;
  /** A warning about a rule that does not apply because of it. */
  readonly disablesRule?: boolean;
}

export function formatProblem({ file, line, column, severity, message }: Problem): string {
  return `${oneLine(file)}:${line}:${column}: ${severity}: ${oneLine(message)}`;
}

export function isError({ severity }: Problem): boolean {
  return severity === "error";
}

/** Names the choice that was probably meant, or else all of them. */
export function advise(written: unknown, choices: readonly string[]): string {
  const all = `Use ${alternatives(choices)}.`;
  if (typeof written !== "string" || written.length > 100) return all;
  const folded = choices.map((choice) => choice.toLowerCase());
  const nearest = closest(written.toLowerCase(), folded);
  const isNear = distance(written.toLowerCase(), nearest) <= Math.max(2, nearest.length / 3);
  return isNear ? `Did you mean ${quote(choices[folded.indexOf(nearest)] ?? nearest)}?` : all;
}
