import { open, readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { isJsonObject } from "../../config/entry";
import type { PastReply } from "../../engine/replay/replayer";

const CHUNK_BYTES = 1024 * 1024;
/** No reply is this long. Rows with an image or a tool's output can be, and are not kept in memory. */
const LONGEST_ROW = 8 * 1024 * 1024;
const MOST_BLOCKS = 50;
const MOST_IDS_KEPT = 200_000;
const NEWLINE = 10;
/** A time outside these is a broken clock's, and would stretch a chart over centuries. */
const [EARLIEST, LATEST] = [Date.UTC(2020), Date.UTC(2100)];

export interface Transcript {
  readonly path: string;
  readonly size: number;
  readonly changedAt: number;
}

export const transcriptsFolder = (configDir: string): string => join(configDir, "projects");

/** The file itself, or every transcript below a folder, those of subagents included. */
export async function findTranscripts(path: string): Promise<Transcript[]> {
  const file = await stat(path);
  if (!file.isDirectory()) return file.isFile() ? [{ path, size: file.size, changedAt: file.mtimeMs }] : [];
  const entries = await readdir(path, { withFileTypes: true });
  const found = entries
    .filter((entry) => entry.isDirectory() || (entry.isFile() && entry.name.endsWith(".jsonl")))
    // Claude Code may remove an old session at any moment.
    .map(({ name }) => findTranscripts(join(path, name)).catch(() => []));
  return (await Promise.all(found)).flat();
}

interface ReplyRow extends PastReply {
  readonly id: unknown;
}

/** Streams the replies of transcripts. Each content block is a row, and the rows of a reply share its id. */
export class ReplyReader {
  bytesRead = 0;
  unreadable = 0;
  /** A session that was resumed or forked repeats the replies of the one that it came from. */
  private readonly seen = new Set<unknown>();

  constructor(private readonly onChunk: () => void) {}

  async *repliesIn(path: string): AsyncGenerator<PastReply> {
    let reply: ReplyRow | undefined;
    for await (const row of this.rowsIn(path)) {
      const isSame = reply !== undefined && row.id !== undefined && row.id === reply.id;
      if (reply && !isSame && this.isNew(reply)) yield reply;
      const earlier = isSame ? (reply?.texts ?? []) : [];
      reply = { ...row, texts: [...new Set([...earlier, ...row.texts])].slice(0, MOST_BLOCKS) };
    }
    if (reply && this.isNew(reply)) yield reply;
  }

  private isNew({ id, texts }: ReplyRow): boolean {
    if (texts.length === 0 || this.seen.has(id)) return false;
    if (this.seen.size === MOST_IDS_KEPT) this.seen.clear();
    if (typeof id === "string" && id.length < 100) this.seen.add(id);
    return true;
  }

  private async *rowsIn(path: string): AsyncGenerator<ReplyRow> {
    for await (const lines of this.linesIn(path)) {
      for (const line of lines) {
        // Most of a transcript is tools' output, which need not be parsed.
        if (!line.includes('"assistant"')) continue;
        const row = this.parse(line);
        if (row) yield row;
      }
    }
  }

  private parse(line: Buffer): ReplyRow | undefined {
    try {
      return replyRowOf(JSON.parse(line.toString().trim()));
    } catch {
      this.unreadable++;
      return undefined;
    }
  }

  /** The lines of each chunk. They share its buffer, and hold only until the next. */
  private async *linesIn(path: string): AsyncGenerator<Buffer[]> {
    const file = await open(path).catch(() => undefined);
    if (!file) {
      this.unreadable++;
      return;
    }
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    let [head, headSize] = [[] as Buffer[], 0];
    try {
      for (let size; (size = (await file.read(buffer, 0, CHUNK_BYTES)).bytesRead) > 0;) {
        const [chunk, lines] = [buffer.subarray(0, size), [] as Buffer[]];
        let start = 0;
        for (let end; (end = chunk.indexOf(NEWLINE, start)) !== -1; start = end + 1) {
          const piece = chunk.subarray(start, end);
          if (headSize <= LONGEST_ROW) lines.push(headSize > 0 ? Buffer.concat([...head, piece]) : piece);
          else if (head[0]?.includes('"assistant"')) this.unreadable++;
          [head, headSize] = [[], 0];
        }
        if ((headSize += size - start) <= LONGEST_ROW && start < size)
          head.push(Buffer.from(chunk.subarray(start)));
        yield lines;
        this.bytesRead += size;
        this.onChunk();
      }
      if (headSize <= LONGEST_ROW) yield [Buffer.concat(head)];
    } finally {
      await file.close();
    }
  }
}

function replyRowOf(row: unknown): ReplyRow | undefined {
  if (!isJsonObject(row) || row.type !== "assistant" || !isJsonObject(row.message)) return undefined;
  const { id, model, content, stop_reason } = row.message;
  // The client writes its own errors as if the model had said them.
  if (model === "<synthetic>" || row.isApiErrorMessage === true) return undefined;
  const blocks = (Array.isArray(content) ? content : [{ type: "text", text: content }]).filter(isJsonObject);
  const time = typeof row.timestamp === "string" ? Date.parse(row.timestamp) : NaN;
  const callsTool = stop_reason === "tool_use" || blocks.some(({ type }) => type === "tool_use");
  return {
    id,
    texts: blocks.flatMap(({ type, text }) =>
      type === "text" && typeof text === "string" && text.trim() ? text : [],
    ),
    time: EARLIEST < time && time < LATEST ? new Date(time) : undefined,
    endsTurn: !callsTool && row.isSidechain !== true,
  };
}
