import { type Range, slice } from "../engine/text/range";
import { type Attachment, attachmentOf, type MentionedFile, mentionsIn } from "./mentions";
import type { TokenCounter } from "./tokenizer";
import { familyOf, formatTokens, type ModelFamily } from "./tokens";

/** How full a session's context is. */
export interface ContextUse {
  readonly tokens: number;
  readonly window: number;
  readonly model: string;
}

/** What the token meter shows. */
export interface Meter {
  /** The prompt with the files that it mentions. */
  readonly tokens: number;
  /** Such as "~4.1k tokens (uses 2% of the free context)". */
  readonly label: string;
  /** What the count leaves out or guesses, such as "@app.log: too large, so not attached". */
  readonly remarks: readonly string[];
  /** Set only if the prompt may not fit, or is over the budget. */
  readonly warning?: string;
  /** Pasted blocks and mentioned files, each with its own count. */
  readonly parts: readonly (Range & { readonly label: string })[];
}

/** A prompt to be measured. */
export interface MeterRequest {
  readonly input: string;
  readonly pasted?: readonly Range[];
  readonly context?: ContextUse;
  readonly budget?: number;
}

/** In its prompt box, Claude Code shows these in place of a long paste and of an image. */
const COLLAPSED_PASTE = /\[(?:Pasted text|\.\.\.Truncated text) #\d+(?: \+(\d+) lines?)?[^\]\n]*\]/g;
const IMAGE = /\[Image #\d+\]/;
/** A paste of one or two lines is collapsed only if it is long. */
const PASTE_TOKENS = { perLine: 16, ofLongLine: 300 };
const MOST_PARTS = 20;

/** The estimate can be a few percent low, and the reply needs room too. */
const NEARLY_FULL = 0.9;

/** Counts a prompt and its parts. Each has a counter of its own, so only what changed is counted again. */
export class TokenMeter {
  private counters = new Map<string, TokenCounter>();

  constructor(
    private readonly Counter: new (family: ModelFamily) => TokenCounter,
    private readonly readFile: (path: string) => Promise<MentionedFile | undefined>,
  ) {}

  async measure({ input, pasted = [], context, budget }: MeterRequest): Promise<Meter> {
    const files = await this.mentionedFiles(input);
    const family = familyIn(context);
    const kept = new Map<string, TokenCounter>();
    const count = (name: string, text: string): number => {
      const key = `${family} ${name}`;
      const counter = this.counters.get(key) ?? new this.Counter(family);
      kept.set(key, counter);
      return counter.count(text);
    };
    const inFiles = files.map((file) => ({ ...file, tokens: count(slice(input, file), file.text) }));
    const inPastes = pasted
      .slice(0, MOST_PARTS)
      .map((range, i) => ({ ...range, tokens: count(`paste ${i}`, slice(input, range)) }));
    const distinctFiles = [...new Map(inFiles.map((file) => [slice(input, file), file]))];
    const collapsed = Array.from(input.matchAll(COLLAPSED_PASTE), ([, lines]) =>
      guessPaste(Number(lines ?? 0)),
    );
    const tokens = sum([
      count("prompt", input),
      ...distinctFiles.map(([, file]) => file.tokens),
      ...collapsed,
    ]);
    this.counters = kept;

    const left = context && Math.max(1, context.window - context.tokens);
    const share = left && (tokens < left / 100 ? "<1" : Math.round((100 * tokens) / left));
    const label = formatTokens(tokens) + (share ? ` (uses ${share}% of the free context)` : "");
    const remarks = [
      ...distinctFiles.flatMap(([mention, { remark }]) => (remark ? `${mention}: ${remark}` : [])),
      ...(collapsed.length > 0 ? ["pasted text is a rough guess from its lines"] : []),
      ...(IMAGE.test(input) ? ["images are not counted"] : []),
    ];
    const parts = [
      ...inPastes.map(({ start, end, tokens: own }) => ({ start, end, label: formatTokens(own) })),
      ...inFiles.map(({ start, end, tokens: own, remark }) => ({
        start,
        end,
        label: [own > 0 && formatTokens(own), remark].filter(Boolean).join(", "),
      })),
    ];
    return { tokens, label, remarks, parts, warning: warningFor(tokens, left, budget) };
  }

  private async mentionedFiles(input: string): Promise<(Range & Attachment)[]> {
    const files: (Range & Attachment)[] = [];
    // Pasted code is full of decorators and scoped packages, so only so many are looked up.
    for (const mention of mentionsIn(input).slice(0, 10 * MOST_PARTS)) {
      const file = files.length < MOST_PARTS ? await this.readFile(mention.path) : undefined;
      if (file) files.push({ start: mention.start, end: mention.end, ...attachmentOf(mention, file) });
    }
    return files;
  }
}

function sum(counts: readonly number[]): number {
  return counts.reduce((total, each) => total + each, 0);
}

/** The label counts line breaks. */
function guessPaste(lineBreaks: number): number {
  return lineBreaks < 2 ? PASTE_TOKENS.ofLongLine : (lineBreaks + 1) * PASTE_TOKENS.perLine;
}

export function familyIn(context: ContextUse | undefined): ModelFamily {
  try {
    return familyOf(context?.model ?? "current");
  } catch {
    return "current"; // A gateway may give a model any name.
  }
}

function warningFor(
  tokens: number,
  left: number | undefined,
  budget: number | undefined,
): string | undefined {
  if (left && tokens > left) return "Will not fit in the context";
  if (left && tokens > NEARLY_FULL * left) return "May not fit in the context";
  return budget && tokens > budget ? `Over your budget of ${budget}` : undefined;
}
