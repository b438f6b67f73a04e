import { fill } from "../text/edit";
import { BREAK, MARKUP, OPAQUE } from "../text/fillers";
import { contains, gaps, overlapping, type Range, union } from "../text/range";
import { findIdentifiers } from "./identifiers";
import { type Mark, type Markdown, parseMarkdown } from "./markdown";
import { findQuotations } from "./quotations";

export const SCOPES = ["prose", "all"] as const;
export type Scope = (typeof SCOPES)[number];

/** A text as a rule of one scope sees it. Every check learns here what is prose and what is code. */
export interface Passage {
  readonly source: string;
  /** The source with markup, gaps and spared text overwritten by fillers. Offsets are the same in both. */
  readonly reading: string;
  readonly blocks: readonly Range[];
  readonly marks: readonly Mark[];
  /** What the scope puts out of reach: code, link targets, block quotes and quotations. */
  readonly spared: readonly Range[];
  /** URLs, paths and names, which can be matched whole or not at all. */
  readonly identifiers: readonly Range[];
}

/** One text, parsed at most once however many rules read it. */
export class Draft {
  private parsed?: Markdown;
  private readonly passages: Partial<Record<Scope, Passage>> = {};

  constructor(readonly source: string) {}

  get markdown(): Markdown {
    return (this.parsed ??= parseMarkdown(this.source));
  }

  passage(scope: Scope): Passage {
    return (this.passages[scope] ??= read(this.source, this.markdown, scope));
  }
}

/** The text with no structure at all, for a check that needs none. */
export function unparsed(source: string): Passage {
  const blocks = [{ start: 0, end: source.length }];
  return { source, reading: source, blocks, marks: [], spared: [], identifiers: [] };
}

function read(source: string, { blocks, marks, structure, verbatim }: Markdown, scope: Scope): Passage {
  const breaks = union(gaps(blocks, source.length).concat(structure));
  const laidOut = fill(source, breaks, BREAK);
  if (scope === "all") {
    const emphasis = marks.filter(({ kind }) => kind === "emphasis");
    const reading = fill(laidOut, emphasis, MARKUP);
    return { ...unparsed(source), reading, blocks, marks: emphasis };
  }
  const withoutCode = fill(fill(laidOut, union(verbatim), OPAQUE), union(marks), MARKUP);
  const quotations = findQuotations(fill(withoutCode, breaks, BREAK));
  const reading = fill(fill(withoutCode, quotations, OPAQUE), breaks, BREAK);
  const spared = union(verbatim.concat(quotations));
  return { source, reading, blocks, marks, spared, identifiers: findIdentifiers(reading) };
}

/** The spared span or identifier that keeps a match from counting, if there is one. */
export function obstacleTo(range: Range, { spared, identifiers }: Passage): Range | undefined {
  const isCut = (span: Range): boolean => !contains(range, span);
  return (
    overlapping(spared, range).find((span) => isCut(span) || contains(span, range)) ??
    overlapping(identifiers, range).find(isCut)
  );
}
