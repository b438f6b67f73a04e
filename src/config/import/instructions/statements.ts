import type { SyntaxNode } from "@lezer/common";
import { parseTree } from "../../../engine/document/markdown-parser";
import { positionsIn } from "../../../engine/text/position";
import { slice } from "../../../engine/text/range";
import { sentenceRanges } from "./sentences";

/** One sentence of an instruction file, with all around it that bears on its meaning. */
export interface Statement {
  readonly line: number;
  readonly endLine: number;
  /** On one line, without markup. Code keeps its backticks. */
  readonly text: string;
  /** The sentences that introduce its list and the lists around that, the nearest first. */
  readonly leadIns: readonly string[];
  /** The nearest first. */
  readonly headings: readonly string[];
  /** The sentence before it in its paragraph. */
  readonly previous?: string;
  /** The sentences that follow in its paragraph, then those of the list that it introduces. */
  readonly following: readonly string[];
  /** It is the first sentence of a list's item, and so may complete the lead-in. */
  readonly startsItem?: boolean;
  readonly isHeading?: boolean;
  /** For a table's row, each cell with its column's header. */
  readonly cells?: readonly (readonly [header: string, text: string])[];
}

export const FRONT_MATTER = /^---[ \t]*\r?\n([^]*?)\r?\n---[ \t]*(?=\r?\n|$)/;
/** Comments and tagged examples hold no instructions. */
const SKIPPED =
  /^[ \t]*<!--[^]*?(?:-->|(?![^]))|^[ \t]*<((?:\w+[-_])?examples?)\b[^>\n]*>[^]*?(?:<\/\1>|(?![^]))/gm;
const UNREAD = /^(?:\w*Mark|Strikethrough|Comment|HTMLTag|Image|LinkTitle|LinkLabel|TaskMarker)$/;
const MOST_FOLLOWING = 12;

/** Reads a file as Markdown. Blocks of code give no statements. */
export function statementsIn(written: string): Statement[] {
  // The parser takes no table whose rule has spaces after it, and quadratic time over a run of them.
  const source = written
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd().replace(/(?<=\S)[ \t]{8,}/g, " "))
    .join("\n")
    .replace(FRONT_MATTER, lineEndsOf)
    .replace(SKIPPED, lineEndsOf);
  const reader = new StatementReader(source);
  reader.readBlocks(parseTree(source).topNode, []);
  return reader.statements;
}

function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

const lineEndsOf = (text: string): string => text.replace(/[^\n]/g, "");
const onOneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

class StatementReader {
  readonly statements: Statement[] = [];
  private headings: { level: number; text: string }[] = [];
  private readonly lineAt: (offset: number) => number;

  constructor(private readonly source: string) {
    const positionAt = positionsIn(source);
    this.lineAt = (offset) => positionAt(offset).line;
  }

  readBlocks(parent: SyntaxNode, leadIns: readonly string[]): void {
    let leadIn: Statement | undefined;
    let startsItem = parent.name === "ListItem";
    for (const node of childrenOf(parent)) {
      const level = /Heading(\d)$/.exec(node.name)?.[1];
      const inner = leadIn ? [leadIn.text, ...leadIns] : leadIns;
      if (node.name.endsWith("Mark")) continue;
      if (node.name === "Paragraph" || node.name === "Task") {
        const last = this.readParagraph(node, leadIns, startsItem);
        const introduces = parent.name === "ListItem" || /:$|^[^.!?]{1,60}$/.test(last?.text ?? "");
        [leadIn, startsItem] = [introduces ? last : undefined, false];
        continue;
      }
      if (level) this.readHeading(node, Number(level));
      else if (node.name === "Table") this.readTable(node, inner);
      else if (node.name === "Blockquote") this.readBlocks(node, inner);
      else if (node.name.endsWith("List")) this.readList(node, inner, leadIn);
      leadIn = undefined;
    }
  }

  private readList(list: SyntaxNode, leadIns: readonly string[], leadIn: Statement | undefined): void {
    const first = this.statements.length;
    for (const item of childrenOf(list)) this.readBlocks(item, leadIns);
    const following = this.statements.slice(first, first + MOST_FOLLOWING).map(({ text }) => text);
    if (leadIn) this.statements[first - 1] = { ...leadIn, following };
  }

  private readHeading(node: SyntaxNode, level: number): void {
    const text = onOneLine(this.textOf(node));
    this.headings = this.headings.filter((heading) => heading.level < level);
    if (text) this.add(node, { text, leadIns: [], following: [], isHeading: true });
    this.headings.push({ level, text });
  }

  /** Gives the last sentence. */
  private readParagraph(
    node: SyntaxNode,
    leadIns: readonly string[],
    startsItem: boolean,
  ): Statement | undefined {
    const whole = this.textOf(node);
    const ranges = sentenceRanges(whole);
    const texts = ranges.map((range) => onOneLine(slice(whole, range)));
    const positionAt = positionsIn(whole);
    const lineAt = (offset: number): number => this.lineAt(node.from) + positionAt(offset).line - 1;
    // Where a paragraph is a label over lines, as in "Never:", those lines are its list.
    const isLabel = (i: number): boolean => i === 0 && (texts[0]?.endsWith(":") ?? false);
    ranges.forEach(({ start, end }, i) =>
      this.add(node, {
        line: lineAt(start),
        endLine: lineAt(end),
        text: texts[i] ?? "",
        leadIns: i > 0 && isLabel(0) ? [texts[0] ?? "", ...leadIns] : leadIns,
        previous: texts[i - 1],
        following: texts.slice(i + 1, i + 1 + MOST_FOLLOWING),
        startsItem: i === 0 ? startsItem : isLabel(0),
      }),
    );
    return ranges.length > 0 ? this.statements.at(-1) : undefined;
  }

  private readTable(table: SyntaxNode, leadIns: readonly string[]): void {
    const [headers = []] = table.getChildren("TableHeader").map((row) => this.cellsOf(row));
    for (const row of table.getChildren("TableRow")) {
      const cells = this.cellsOf(row).map((text, i) => [headers[i] ?? "", text] as const);
      const text = cells.flatMap(([header, cell]) => (cell ? `${header ? `${header}: ` : ""}${cell}` : []));
      if (text.length > 0) this.add(row, { text: text.join("; "), leadIns, following: [], cells });
    }
  }

  /** An empty cell has no node, so the bars are counted. */
  private cellsOf(row: SyntaxNode): string[] {
    const cells = [""];
    for (const node of childrenOf(row)) {
      if (node.name === "TableCell")
        cells[cells.length - 1] = onOneLine(this.textOf(node)).replaceAll("\\|", "|");
      else if (node.from > row.from && node.to < row.to) cells.push("");
    }
    return cells;
  }

  private add(
    node: SyntaxNode,
    parts: Omit<Statement, "line" | "endLine" | "headings"> & Partial<Statement>,
  ): void {
    const headings = this.headings.map(({ text }) => text).reverse();
    const line = this.lineAt(node.from);
    this.statements.push({ line, endLine: line, headings, ...parts });
  }

  /** A node's words, with as many line ends as its source has. */
  private textOf(node: SyntaxNode): string {
    const written = this.source.slice(node.from, node.to);
    if (node.name === "InlineCode") return `\`${written.replace(/^`+ ?| ?`+$/g, "").replaceAll("`", "'")}\``;
    if (node.name === "Escape") return written.slice(1);
    // Brackets that lead nowhere are text, and so are the stars of a glob.
    if (node.name === "Link" && !node.getChild("URL")) return written;
    if (/Emphasis$/.test(node.name) && /^(?:\*+[./]|__\w+__$)|\/\*+$/.test(written)) return written;
    if (UNREAD.test(node.name) || (node.name === "URL" && node.parent?.name === "Link"))
      return lineEndsOf(written);

    let [text, at] = ["", node.from];
    for (const child of childrenOf(node)) {
      text += straightened(this.source.slice(at, child.from)) + this.textOf(child);
      at = child.to;
    }
    return text + straightened(this.source.slice(at, node.to));
  }
}

const straightened = (text: string): string => text.replace(/[“”]/g, '"').replace(/[‘’]/g, "'");
