import { type Document, obstacleTo } from "../document/document";
import { byPosition, type Range } from "../text/range";
import type { Hit } from "./check";

// What the guards share.

export interface Secret extends Range {
  /** Completes "This looks like …". */
  readonly kind: string;
}

/** The range of a match's group named `secret`, or of the whole match. The group needs the `d` flag. */
export function secretIn(match: RegExpExecArray, kind: string): Secret {
  const [start, end] = match.indices?.groups?.secret ?? [match.index, match.index + match[0].length];
  return { start, end, kind };
}

export function maskHits(document: Document, found: readonly Secret[], mask: string): Hit[] {
  const isMask = ({ start, end }: Secret): boolean =>
    mask.length >= end - start && document.source.startsWith(mask, start);
  return joinOverlapping(found)
    .filter((secret) => !isMask(secret) && !obstacleTo(secret, document))
    .map(({ start, end, kind }) => ({
      start,
      end,
      message: `This looks like ${kind}.`,
      edits: [{ start, end, text: mask }],
    }));
}

function joinOverlapping(found: readonly Secret[]): Secret[] {
  const joined: Secret[] = [];
  for (const secret of found.toSorted(byPosition)) {
    const last = joined.at(-1);
    if (!last || last.end <= secret.start) joined.push(secret);
    else joined[joined.length - 1] = { ...last, end: Math.max(last.end, secret.end) };
  }
  return joined;
}
