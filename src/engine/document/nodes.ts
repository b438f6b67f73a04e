import type { Range } from "../text/range";

export const NODE_TYPES = [
  "paragraph",
  "heading",
  "list-item",
  "table-row",
  "table-cell",
  "quotation",
  "callout",
  "code-block",
  "inline-code",
  "emphasis",
  "strong",
  "strikethrough",
  "link",
  "link-label",
  "image",
  "link-definition",
  "html",
  "comment",
  "divider",
] as const;
/** The kinds of thing that a document is made of, whatever its format. These names are public, through `in`. */
export type NodeType = (typeof NODE_TYPES)[number];

/** One part of a document. Nodes nest, as a link does in a table cell. */
export interface DocumentNode extends Range {
  readonly type: NodeType;
}

/** One half of an inline wrapper: a `**` of bold text, or the `[` or `](url)` of a link. */
export interface Mark extends Range {
  readonly partner: Range;
  readonly kind: "emphasis" | "link";
}

/** Where things are in a text, as the reader of its format found them. `nodes`, `blocks` and `marks` are sorted. */
export interface Structure {
  readonly nodes: DocumentNode[];
  /** Paragraphs, headings, table rows and code blocks, each from the start of its first line. They do not nest. */
  readonly blocks: DocumentNode[];
  /** What is not the writer's own prose: code, block quotes, link targets and HTML tags. */
  readonly verbatim: Range[];
  /** Signs that lay the text out: list bullets, heading signs and table pipes. */
  readonly layout: Range[];
  readonly marks: Mark[];
  /** What lies between `<code>` and `</code>`, and the like. One that is not closed ends at infinity. */
  readonly htmlCode: Range[];
}
