import { type Range, rangeOf, slice } from "../engine/text/range";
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
  /** Such as "~4.1k tokens (2% of the context left)". */
  readonly label: string;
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

const MENTION =
  /(?<!\S)@(?:"(?<quoted>[^"\n]+)"|(?<bare>[^\s#"]*[^\s#".,;:!?)]))(?:#L?(?<first>\d+)(?:-L?(?<last>\d+))?)?/g;
const COLLAPSED_PASTE = /\[Pasted text #\d+[^\]\n]*\]/;
const MOST_PARTS = 20;

/** The estimate can be a few percent low, and the reply needs room too. */
const NEARLY_FULL = 0.9;

/** Counts a prompt and its parts. Each has a counter of its own, so only what changed is counted again. */
export class TokenMeter {
  private counters = new Map<string, TokenCounter>();

  constructor(
    private readonly Counter: new (family: ModelFamily) => TokenCounter,
    private readonly readFile: (path: string) => Promise<string | undefined>,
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
    const distinctFiles = new Map(inFiles.map((file) => [slice(input, file), file.tokens]));
    const tokens = [...distinctFiles.values()].reduce((sum, each) => sum + each, count("prompt", input));
    this.counters = kept;

    const left = context && Math.max(1, context.window - context.tokens);
    const share = left && (tokens < left / 100 ? "<1" : Math.round((100 * tokens) / left));
    const label =
      formatTokens(tokens) +
      (COLLAPSED_PASTE.test(input) ? " + pasted text" : "") +
      (share ? ` (${share}% of the context left)` : "");
    const parts = [...inPastes, ...inFiles].map(({ start, end, tokens: own }) => ({
      start,
      end,
      label: formatTokens(own),
    }));
    return { tokens, label, parts, warning: warningFor(tokens, left, budget) };
  }

  private async mentionedFiles(input: string): Promise<(Range & { text: string })[]> {
    const files: (Range & { text: string })[] = [];
    // Pasted code is full of decorators and scoped packages, so only so many are looked up.
    for (const match of [...input.matchAll(MENTION)].slice(0, 10 * MOST_PARTS)) {
      const { quoted, bare = "", first, last = first } = match.groups ?? {};
      const text = files.length < MOST_PARTS ? await this.readFile(quoted ?? bare) : undefined;
      if (text === undefined) continue;
      files.push({
        ...rangeOf(match),
        text: first
          ? text
              .split("\n")
              .slice(Number(first) - 1, Number(last))
              .join("\n")
          : text,
      });
    }
    return files;
  }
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
