import { type Range, rangeOf } from "../engine/text/range";

// What Claude Code sends for an `@file`.

/** What a mention names on the disk. Without `text` or `entries`, it is too large to read, or not text. */
export interface MentionedFile {
  readonly bytes: number;
  readonly text?: string;
  /** For a folder, the names in it. */
  readonly entries?: readonly string[];
}

/** A mention in a prompt. */
export interface Mention extends Range {
  readonly path: string;
  readonly lines?: readonly [first: number, last: number];
}

/** What is sent with the prompt, and why that is not the whole file. */
export interface Attachment {
  readonly text: string;
  readonly remark?: string;
}

/** A larger file is not attached, not even some lines of it. */
export const LARGEST_ATTACHED_BYTES = 256 * 1024;
/** The limit is 25,000 tokens, which the client takes to be four characters each unless the API counts them. */
const LONGEST_ATTACHED = 100_000;
const LINES_OF_A_LONG_FILE = 2000;

const MENTION =
  /(?<!\S)@(?:"(?<quoted>[^"\n]+)"|(?<bare>[^\s#"]*[^\s#".,;:!?)]))(?:#L?(?<first>\d+)(?:-L?(?<last>\d+))?)?/g;
const MEDIA = /\.(?:png|jpe?g|gif|webp|pdf)$/i;

export function mentionsIn(input: string): Mention[] {
  return Array.from(input.matchAll(MENTION), (match): Mention => {
    const { quoted, bare = "", first, last = first } = match.groups ?? {};
    return {
      ...rangeOf(match),
      path: quoted ?? bare,
      lines: first ? [Number(first), Number(last)] : undefined,
    };
  });
}

export function attachmentOf({ path, lines }: Mention, { bytes, text, entries }: MentionedFile): Attachment {
  const tooLarge = { text: "", remark: "too large, so not attached" };
  if (entries) return { text: entries.join("\n"), remark: "only the names in it" };
  if (MEDIA.test(path) || text?.includes("\0")) return { text: "", remark: "not text, so not counted" };
  if (text === undefined || bytes > LARGEST_ATTACHED_BYTES) return tooLarge;

  const [first = 1, last = Infinity] = lines ?? [];
  const wanted = text.split(/\r?\n/).slice(Math.max(0, first - 1), last);
  const fits = (rows: readonly string[]): boolean => rows.join("\n").length <= LONGEST_ATTACHED;
  const numbered = (rows: readonly string[]): string =>
    rows.map((row, i) => `${first + i}\t${row}`).join("\n");
  if (fits(wanted)) return { text: numbered(wanted) };
  const start = wanted.slice(0, LINES_OF_A_LONG_FILE);
  return fits(start) ? { text: numbered(start), remark: "only its first 2,000 lines" } : tooLarge;
}
