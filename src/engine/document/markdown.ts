import type { SyntaxNode, SyntaxNodeRef } from "@lezer/common";
import { byPosition, type Range, slice } from "../text/range";
import { parseTree } from "./markdown-parser";

/** One half of an inline wrapper: a `**` of bold text, or the `[` or `](url)` of a link. */
export interface Mark extends Range {
  readonly partner: Range;
  readonly kind: "emphasis" | "link";
}

/** Where things are in a Markdown text. `blocks` and `marks` are sorted. */
export interface Markdown {
  /** Paragraphs, headings, table rows and code blocks, each from the start of its first line. */
  readonly blocks: Range[];
  /** Code, block quotes, link targets and HTML tags. */
  readonly verbatim: Range[];
  /** List bullets, heading signs and table pipes. */
  readonly structure: Range[];
  readonly marks: Mark[];
  /** Fenced and indented code. */
  readonly codeBlocks: Range[];
  /** What lies between `<code>` and `</code>`, and the like. One that is not closed ends at infinity. */
  readonly htmlCode: Range[];
}

const BLOCK =
  /^(Paragraph|Task|\w+Heading\d|TableHeader|TableRow|HorizontalRule|FencedCode|CodeBlock|LinkReference)$/;
const VERBATIM =
  /^(FencedCode|CodeBlock|InlineCode|Blockquote|LinkReference|Autolink|HTMLTag|Comment|ProcessingInstruction|Entity)$/;
const STRUCTURE = /^(ListMark|HeaderMark|TaskMarker|TableDelimiter)$/;
const EMPHASIS = /^(Emphasis|StrongEmphasis|Strikethrough)$/;
const HTML_CODE_TAG = /^<(\/?)(code|pre|kbd|samp|tt|script|style)[\s>]/i;

export function parseMarkdown(source: string): Markdown {
  // The parser knows only \n. Both replacements keep the offsets.
  const text = source.replaceAll("\r\n", " \n").replaceAll("\r", "\n");
  const found: Markdown = {
    blocks: [],
    verbatim: [],
    structure: [],
    marks: [],
    codeBlocks: [],
    htmlCode: [],
  };
  const tags: Range[] = [];

  parseTree(text).iterate({
    enter(node) {
      if (BLOCK.test(node.name)) found.blocks.push(blockRange(source, text, node));
      else if (STRUCTURE.test(node.name)) found.structure.push(rangeOfNode(node));
      else if (EMPHASIS.test(node.name)) addEmphasis(found, node.node);
      else if (node.name === "Link" || node.name === "Image") addLink(found, node.node);
      if (VERBATIM.test(node.name)) found.verbatim.push(rangeOfNode(node));
      if (node.name === "FencedCode" || node.name === "CodeBlock") found.codeBlocks.push(rangeOfNode(node));
      if (node.name === "HTMLTag") tags.push(rangeOfNode(node));
    },
  });

  found.marks.sort(byPosition);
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

function blockRange(source: string, text: string, { from, to }: SyntaxNodeRef): Range {
  const start = from === 0 ? 0 : text.lastIndexOf("\n", from - 1) + 1;
  return { start, end: source[to - 1] === "\r" ? to - 1 : to };
}

function addMarks(found: Markdown, kind: Mark["kind"], opener: Range, closer: Range): void {
  found.marks.push(
    { start: opener.start, end: opener.end, kind, partner: closer },
    { start: closer.start, end: closer.end, kind, partner: opener },
  );
}

function addEmphasis(found: Markdown, { firstChild, lastChild }: SyntaxNode): void {
  if (firstChild && lastChild) addMarks(found, "emphasis", rangeOfNode(firstChild), rangeOfNode(lastChild));
}

function addLink(found: Markdown, link: SyntaxNode): void {
  const [opener, closer] = link.getChildren("LinkMark");
  // The parser calls any [bracketed text] a link, whether or not it has a target.
  if (!opener || !closer || closer.to === link.to) return;
  addMarks(found, "link", rangeOfNode(opener), { start: closer.from, end: link.to });
  found.verbatim.push({ start: closer.to + 1, end: link.to - 1 });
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
