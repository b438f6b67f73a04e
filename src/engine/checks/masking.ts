import { type Document, obstacleTo } from "../document/document";
import { applyEdits, fill, OffsetMap } from "../text/edit";
import { allMatches } from "../text/matches";
import { byPosition, type Range, rangeOf } from "../text/range";
import type { Hit } from "./check";

// What the guards share.

/** Text that a guard hides. */
export interface Secret extends Range {
  /** Completes "This looks like …". */
  readonly kind: string;
}

/** The range of a match's group named `secret`, or of the whole match. The group needs the `d` flag. */
export function secretIn(match: RegExpExecArray, kind: string): Secret {
  const [start, end] = match.indices?.groups?.secret ?? [match.index, match.index + match[0].length];
  return { start, end, kind };
}

/** A terminal's colour or cursor code, as it is or as JSON and source code write it. */
const TERMINAL_CODE =
  // eslint-disable-next-line no-control-regex -- ESC is what is looked for.
  /(?:\x1b|\\(?:u001[bB]|x1[bB]|033|e))(?:\[[\d;:?]*[A-Za-z]|\(B)|\x1b\][^\x07\x1b]{0,2000}(?:\x07|\x1b\\)/g;

/** Searches a text as a terminal would show it. `grep --color` puts its codes beside a key, and inside it. */
export function findAsShown(text: string, find: (text: string) => Secret[]): Secret[] {
  const codes = allMatches(text, TERMINAL_CODE).map((match) => ({ ...rangeOf(match), text: "" }));
  if (codes.length === 0) return find(text);
  const offsets = new OffsetMap(codes);
  const asShown = find(applyEdits(text, codes)).map((secret) => ({ ...secret, ...offsets.back(secret) }));
  // A code may also be all that parts a key from the word before it, or hold one, as a link does.
  const apart = find(
    fill(
      text,
      codes.filter(({ start }) => text[start + 1] !== "]"),
      " ",
    ),
  );
  return [...asShown, ...apart];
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
