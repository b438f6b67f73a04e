import { SourceText } from "../document/document";
import type { DocumentNode } from "../document/nodes";
import { countWords } from "../document/word-count";
import type { Rule } from "../rule";
import { standsApart } from "./cuts";
import type { Verdict } from "./verdict";

// A long stream is reviewed from a restart point shortly before what is new, and not from its start.

/** A shorter text is cheap to review whole, and checks treat the opening of a reply differently. */
const OPENING = 1000;
/** A restart lies at least this far before the cut, since a password's name can stand on the lines before it. */
const OVERLAP = 80;
/** Stands for all that is left out: it has no words, and makes what follows neither the reply's start nor all of it. */
const OMISSION = "```\n```\n\n";
const FENCE = /^(?:`{3,}|~{3,})/;

/** How much of a text has passed. */
export interface Progress {
  /** An offset in the text as the model wrote it. */
  readonly cut: number;
  /** The text up to there, with its fixes. */
  readonly released: string;
  /** Where the next review may start. */
  readonly restart?: Restart;
}

/** A place in the released text from which the Markdown reads the same without what came before. */
interface Restart {
  /** The offset in the text as the model wrote it, and in the released text. */
  readonly at: number;
  readonly releasedAt: number;
  /** The words of prose before it, as far as any rule counts them. */
  readonly words: number;
  /** The fence of the code block that it lies in. */
  readonly fence?: string;
}

/** The part of a stream that is reviewed, with the means to turn its offsets into the stream's. */
export class StreamWindow {
  readonly text: string;
  readonly wordsBefore: number;
  /** The stream's progress, in the window's terms. */
  readonly from: Progress;
  private readonly lead: string;
  private readonly restart: Restart;

  /** Without a `restart` in the progress, the window is all of the text. */
  constructor(
    text: string,
    private readonly progress: Progress,
  ) {
    const { cut, released, restart } = progress;
    this.restart = restart ?? { at: 0, releasedAt: 0, words: 0 };
    this.lead = restart ? OMISSION + (restart.fence ? `${restart.fence}\n` : "") : "";
    this.text = this.lead + text.slice(this.restart.at);
    this.wordsBefore = this.restart.words;
    this.from = {
      cut: this.lead.length + cut - this.restart.at,
      released: this.lead + released.slice(this.restart.releasedAt),
    };
  }

  /** The stream's progress once the window is released up to the end of a verdict. */
  advancedBy(verdict: Verdict, blocks: readonly DocumentNode[], rules: readonly Rule[]): Progress {
    const { lead, restart, progress } = this;
    return {
      cut: restart.at + verdict.original.length - lead.length,
      released: progress.released.slice(0, restart.releasedAt) + verdict.text.slice(lead.length),
      restart: this.nextRestart(verdict, blocks, rules) ?? progress.restart,
    };
  }

  private nextRestart(
    verdict: Verdict,
    blocks: readonly DocumentNode[],
    rules: readonly Rule[],
  ): Restart | undefined {
    const { lead, restart } = this;
    const { offset = 0, fence } =
      lastRestart(this.text, verdict.original.trimEnd().length - OVERLAP, blocks, rules) ?? {};
    const fixedOffset = verdict.locate({ start: offset, end: offset }).start;
    const releasedAt = restart.releasedAt + fixedOffset - lead.length;
    if (offset <= lead.length || releasedAt < OPENING) return undefined;

    const isCounted = rules.some(({ countsUpTo }) => countsUpTo > 0 && countsUpTo >= restart.words);
    const passed = isCounted
      ? countWords(new SourceText(verdict.text.slice(0, fixedOffset)).document("prose"))
      : 0;
    return { at: restart.at + offset - lead.length, releasedAt, words: restart.words + passed, fence };
  }
}

/** The last start of an unindented block, or of a line of fenced code, up to a limit. */
function lastRestart(
  text: string,
  limit: number,
  blocks: readonly DocumentNode[],
  rules: readonly Rule[],
): { offset: number; fence?: string } | undefined {
  const block = blocks.findLast(({ start }) => start <= limit);
  const [fence] = (block?.type === "code-block" && FENCE.exec(text.slice(block.start, limit))) || [];
  const lineStart = text.lastIndexOf("\n", limit - 1) + 1;
  // A rule that reads code may match from one of its lines to another.
  const isInCode = block && block.start < lineStart && lineStart < block.end;
  if (fence && isInCode && rules.every(({ reads }) => reads !== "all")) return { offset: lineStart, fence };

  const outermost = blocks.findLast(
    ({ start }) => start <= limit && /\S/.test(text.charAt(start)) && standsApart(text, start),
  );
  return outermost && { offset: outermost.start };
}
