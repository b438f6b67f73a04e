import type { Finding, Verdict } from "../../engine/review/verdict";
import { type Position, positionsIn } from "../../engine/text/position";
import { oneLine } from "../../engine/text/quote";

/** A finding with its lines and columns. `to` is just past its end. */
export interface Located extends Finding {
  readonly from: Position;
  readonly to: Position;
}

export function locate({ original, findings }: Verdict): Located[] {
  if (findings.length === 0) return [];
  const positionAt = positionsIn(original);
  return findings.map((finding) => ({
    ...finding,
    from: positionAt(finding.start),
    to: positionAt(finding.end),
  }));
}

/** As compilers print them, so that editors and terminals link to the place. */
export function findingLines(name: string, verdict: Verdict): string[] {
  const safeName = name.replace(/\p{Cc}/gu, "\ufffd");
  return locate(verdict).map(
    ({ from, action, message, rule }) =>
      `${safeName}:${from.line}:${from.column}: ${action}: ${oneLine(`${message} [${rule}]`)}`,
  );
}
