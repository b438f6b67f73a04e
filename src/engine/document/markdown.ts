import type { SyntaxNode, SyntaxNodeRef } from "@lezer/common";
import { byPosition, type Range, slice } from "../text/range";
import { parseTree } from "./markdown-parser";
import type { DocumentNode, Mark, NodeType, Structure } from "./nodes";

/** The parser's names for the nodes that a document keeps. */
const TYPE_OF: Readonly<Record<string, NodeType>> = {
  Paragraph: "paragraph",
  Task: "paragraph",
  ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((level) => [`ATXHeading${level}`, "heading"])),
  SetextHeading1: "heading",
  SetextHeading2: "heading",
  ListItem: "list-item",
  TableHeader: "table-row",
  TableRow: "table-row",
  TableCell: "table-cell",
  Blockquote: "quotation",
  FencedCode: "code-block",
  CodeBlock: "code-block",
  InlineCode: "inline-code",
  Emphasis: "emphasis",
  StrongEmphasis: "strong",
  Strikethrough: "strikethrough",
  Link: "link",
  Autolink: "link",
  Image: "image",
  LinkReference: "link-definition",
  HTMLTag: "html",
  Comment: "comment",
  HorizontalRule: "divider",
};
const BLOCK_TYPES = new Set<NodeType>([
  "paragraph",
  "heading",
  "table-row",
  "divider",
  "code-block",
  "link-definition",
]);
const VERBATIM =
  /^(FencedCode|CodeBlock|InlineCode|Blockquote|LinkReference|Autolink|HTMLTag|Comment|ProcessingInstruction|Entity)$/;
const LAYOUT = /^(ListMark|HeaderMark|QuoteMark|TaskMarker|TableDelimiter)$/;
const EMPHASIS = /^(Emphasis|StrongEmphasis|Strikethrough)$/;
const CALLOUT_NAME =
  "note|warning|tip|important|caution|info|hint|danger|caveat|heads.up|reminder|tl;dr|summary|recommendation|hinweis|achtung|nota|remarque";
/** A block quote that starts so is the writer's own remark. */
const STARTS_CALLOUT = new RegExp(
  String.raw`^>\s*(?:\[!\w+\]|[^\w"“'\x60]{0,10}(?:${CALLOUT_NAME})(?::|\b[^*\n]{0,20}\*))`,
  "i",
);
/** Longer text in brackets is an aside, and no label of a reference. */
const LONGEST_LABEL = 40;
const HTML_CODE_TAG = /^<(\/?)(code|pre|kbd|samp|tt|script|style)[\s>]/i;

/** The reader for Markdown. */
export function readMarkdown(source: string): Structure {
  // The parser knows only \n. Both replacements keep the offsets.
  const text = source.replaceAll("\r\n", " \n").replaceAll("\r", "\n");
  const found: Structure = { nodes: [], blocks: [], verbatim: [], layout: [], marks: [], htmlCode: [] };

  parseTree(text).iterate({
    enter(node) {
      const { name, from: start, to: end } = node;
      const isLink = name === "Link" || name === "Image";
      if (isLink && !addLink(found, node.node)) {
        // Its definition may come later in a stream, so any short one counts as a label.
        if (end - start <= LONGEST_LABEL) found.nodes.push({ type: "link-label", start, end });
        return;
      }
      if (name === "Blockquote" && STARTS_CALLOUT.test(text.slice(start, start + 80))) {
        found.nodes.push({ type: "callout", start, end });
        return;
      }
      if (LAYOUT.test(name)) found.layout.push({ start, end });
      if (EMPHASIS.test(name)) addEmphasis(found, node.node);
      if (VERBATIM.test(name)) found.verbatim.push({ start, end });

      const type = TYPE_OF[name];
      if (!type) return;
      found.nodes.push({ type, start, end });
      if (BLOCK_TYPES.has(type)) found.blocks.push(blockOf(type, node, source, text));
    },
  });

  found.marks.sort(byPosition);
  const tags = found.nodes.filter(({ type }) => type === "html");
  const htmlCode = findHtmlCode(text, tags);
  return {
    ...found,
    htmlCode,
    verbatim: found.verbatim.concat(htmlCode.filter(({ end }) => end !== Infinity)),
  };
}

function rangeOfNode({ from, to }: SyntaxNodeRef): Range {
  return { start: from, end: to };
}

function blockOf(type: NodeType, { from, to }: SyntaxNodeRef, source: string, text: string): DocumentNode {
  const start = from === 0 ? 0 : text.lastIndexOf("\n", from - 1) + 1;
  return { type, start, end: source[to - 1] === "\r" ? to - 1 : to };
}

function addMarks(found: Structure, kind: Mark["kind"], opener: Range, closer: Range): void {
  found.marks.push(
    { start: opener.start, end: opener.end, kind, partner: closer },
    { start: closer.start, end: closer.end, kind, partner: opener },
  );
}

function addEmphasis(found: Structure, { firstChild, lastChild }: SyntaxNode): void {
  if (firstChild && lastChild) addMarks(found, "emphasis", rangeOfNode(firstChild), rangeOfNode(lastChild));
}

/** Says whether it is a link. The parser calls any [bracketed text] one, whether or not it has a target. */
function addLink(found: Structure, link: SyntaxNode): boolean {
  const [opener, closer] = link.getChildren("LinkMark");
  if (!opener || !closer || closer.to === link.to) return false;
  // In `[label][]`, the text is the label too.
  if (link.to - closer.to === 2 && link.getChild("LinkLabel"))
    found.nodes.push({ type: "link-label", ...rangeOfNode(link) });
  addMarks(found, "link", rangeOfNode(opener), { start: closer.from, end: link.to });
  found.verbatim.push({ start: closer.to + 1, end: link.to - 1 });
  return true;
}

function findHtmlCode(text: string, tags: readonly Range[]): Range[] {
  const openedAt = new Map<string, number>();
  const code = tags.flatMap((tag) => {
    const [, slash, written] = HTML_CODE_TAG.exec(slice(text, tag)) ?? [];
    if (!written) return [];
    const name = written.toLowerCase();
    const start = openedAt.get(name);
    if (slash) openedAt.delete(name);
    else openedAt.set(name, tag.start);
    return slash && start !== undefined ? [{ start, end: tag.end }] : [];
  });
  return code.concat(Array.from(openedAt.values(), (start) => ({ start, end: Infinity })));
}
