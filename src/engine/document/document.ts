import { fill } from "../text/edit";
import { BREAK, MARKUP, OPAQUE } from "../text/fillers";
import { contains, gaps, overlapping, type Range, slice, union } from "../text/range";
import { findIdentifiers } from "./identifiers";
import { readMarkdown } from "./markdown";
import type { DocumentNode, Mark, NodeType, Structure } from "./nodes";
import { findQuotations } from "./quotations";

export const SCOPES = ["prose", "text", "all"] as const;
/** How much of a text a rule reads: the writer's own prose, all that is not code or markup, or all of it. */
export type Scope = (typeof SCOPES)[number];

/** A text as a rule of one scope sees it. Every check learns here what is prose and what is code. */
export interface Document {
  readonly source: string;
  readonly scope: Scope;
  /** The source with markup, gaps and excluded text overwritten by fillers. Offsets are the same in both. */
  readonly reading: string;
  readonly nodes: readonly DocumentNode[];
  readonly blocks: readonly DocumentNode[];
  readonly marks: readonly Mark[];
  /** What the scope puts out of reach: code, link targets, block quotes and quotations. */
  readonly excluded: readonly Range[];
  /** URLs, paths and names, which can be matched whole or not at all. */
  readonly identifiers: readonly Range[];
}

/** One text, parsed at most once however many rules read it. */
export class SourceText {
  private structure?: Structure;
  private readonly documents: Partial<Record<Scope, Document>> = {};

  constructor(readonly source: string) {}

  document(scope: Scope): Document {
    this.structure ??= readMarkdown(this.source);
    return (this.documents[scope] ??= documentOf(this.source, this.structure, scope));
  }
}

/** The reader for plain text, and for a check that needs no structure: all of it is one paragraph. */
export function plainDocument(source: string): Document {
  const blocks = [{ type: "paragraph", start: 0, end: source.length } as const];
  return {
    source,
    scope: "all",
    reading: source,
    nodes: blocks,
    blocks,
    marks: [],
    excluded: [],
    identifiers: [],
  };
}

function documentOf(
  source: string,
  { nodes, blocks, marks, layout, verbatim }: Structure,
  scope: Scope,
): Document {
  const breaks = union(gaps(blocks, source.length).concat(layout));
  const laidOut = fill(source, breaks, BREAK);
  if (scope === "all") {
    const emphasis = marks.filter(({ kind }) => kind === "emphasis");
    const reading = fill(laidOut, emphasis, MARKUP);
    return { ...plainDocument(source), reading, nodes, blocks, marks: emphasis };
  }
  const quoted = new Set(
    nodes.filter(({ type }) => scope === "text" && type === "quotation").map(({ start }) => start),
  );
  const code = union(verbatim.filter(({ start }) => !quoted.has(start)));
  const withoutCode = fill(fill(laidOut, code, OPAQUE), union(marks), MARKUP);
  if (scope === "text") {
    const dividers = blocks.filter(({ type }) => type === "divider");
    const reading = fill(withoutCode, union([...breaks, ...dividers]), BREAK);
    const identifiers = findIdentifiers(reading).filter((range) => slice(source, range).includes("://"));
    return { source, scope, reading, nodes, blocks, marks, excluded: code, identifiers };
  }
  const quotations = findQuotations(fill(withoutCode, breaks, BREAK));
  const reading = fill(fill(withoutCode, quotations, OPAQUE), breaks, BREAK);
  const excluded = union(verbatim.concat(quotations));
  return { source, scope, reading, nodes, blocks, marks, excluded, identifiers: findIdentifiers(reading) };
}

const spansByType = new WeakMap<readonly DocumentNode[], Map<NodeType, Range[]>>();

/** Whether a range starts within a node of that type. */
export function isInside({ nodes }: Document, range: Range, type: NodeType): boolean {
  const byType = spansByType.get(nodes) ?? new Map<NodeType, Range[]>();
  const spans = byType.get(type) ?? union(nodes.filter((node) => node.type === type));
  spansByType.set(nodes, byType.set(type, spans));
  return overlapping(spans, { start: range.start, end: range.start + 1 }).length > 0;
}

/** The excluded span or identifier that keeps a match from counting, if there is one. */
export function obstacleTo(range: Range, { excluded, identifiers }: Document): Range | undefined {
  const isCut = (span: Range): boolean => !contains(range, span);
  return (
    overlapping(excluded, range).find((span) => isCut(span) || contains(span, range)) ??
    overlapping(identifiers, range).find(isCut)
  );
}
