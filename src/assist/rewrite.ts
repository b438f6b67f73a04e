import { replaceTerms } from "../engine/checks/words";
import { type Document, obstacleTo } from "../engine/document/document";
import { applyEdits, type Edit } from "../engine/text/edit";
import { byPosition, rangeOf, slice } from "../engine/text/range";

/** Where a rewrite comes from. One of several kinds has the kind of its first. */
export type RewriteKind = "expansion" | "correction" | "tidying" | "history" | "handler";

/** A suggestion that changes what has been typed. */
export interface Rewrite {
  /** The whole new buffer. */
  readonly text: string;
  /** The same as small edits, which leave the cursor where it is. */
  readonly edits: readonly Edit[];
  readonly kind: RewriteKind;
  readonly annotation?: string;
}

/** Edits of one kind, and how to name those of them that are kept. */
export interface Proposal {
  readonly kind: RewriteKind;
  readonly edits: readonly Edit[];
  readonly describe: (kept: readonly Edit[]) => string;
}

const texts = (edits: readonly Edit[]): string => [...new Set(edits.map(({ text }) => text))].join(", ");

export function corrections(edits: readonly Edit[]): Proposal {
  return { kind: "correction", edits, describe: (kept) => `Did you mean: ${texts(kept)}?` };
}

export function expansions(document: Document, map: Readonly<Record<string, string>>): Proposal {
  const edits = replaceTerms(map)(document).flatMap((hit) => hit.edits ?? []);
  return { kind: "expansion", edits, describe: (kept) => `Expand: ${texts(kept)}` };
}

const TIDYING: readonly (readonly [RegExp, string])[] = [
  [/(?<!\S)(?:u+[hm]|erm),? +(?=\p{L})/giu, ""],
  [/(?<![\p{L}'])(?!that|had)(\p{L}{1,20}) (?=\1(?![\p{L}'-]))/giu, ""],
  [/(?<=\p{L}) +(?=[,.?!](?:\s|$))/gu, ""],
  [/(?<=\S)(?: {2,}|\u00a0 *)(?=\S)/g, " "],
  [/(?<!\S)i(?= \p{L}|['’](?:m|ve|ll|d)\b)/gu, "I"],
  [/[“”]/g, '"'],
  [/[‘’]/g, "'"],
];

/** What dictation and word processors leave behind. Indentation and code stay as they are. */
export function tidying(document: Document): Proposal {
  const edits = TIDYING.flatMap(([pattern, text]) =>
    Array.from(document.reading.matchAll(pattern), (match) => ({ ...rangeOf(match), text })),
  );
  return {
    kind: "tidying",
    edits: edits.filter((edit) => !obstacleTo(edit, document)),
    describe: () => "Tidy up",
  };
}

/** One rewrite from several proposals. Where two edits overlap, the earlier proposal's stays. */
export function combine(input: string, proposals: readonly Proposal[]): Rewrite | undefined {
  const taken = new Uint8Array(input.length);
  const kept = proposals.map(({ edits }) =>
    edits.filter((edit) => {
      const isFree = !taken.subarray(edit.start, edit.end).includes(1) && slice(input, edit) !== edit.text;
      if (isFree) taken.fill(1, edit.start, edit.end);
      return isFree;
    }),
  );
  const edits = kept.flat().sort(byPosition);
  const annotation = proposals
    .flatMap(({ describe }, i) => (kept[i]?.length ? describe(kept[i]) : []))
    .join(" · ");
  const first = proposals.find((_, i) => kept[i]?.length);
  return first && { text: applyEdits(input, edits), edits, kind: first.kind, annotation };
}
