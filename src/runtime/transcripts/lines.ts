import { open } from "node:fs/promises";

const CHUNK_BYTES = 1024 * 1024;
/** No reply is this long. Rows with an image or a tool's output can be, and only their start is kept. */
const LONGEST_LINE = 8 * 1024 * 1024;
const NEWLINE = 10;

/** One line of a file, without its line end. */
export interface Line {
  readonly bytes: Buffer;
  /** The offset of the next line. Undefined for a last line with no end, which may still be being written. */
  readonly next?: number;
}

/**
 * The lines of a file from an offset on, a chunk's worth at a time. They share the chunk's buffer, and hold
 * only until the next. `readline` would decode every row, and keep a row of any length in memory.
 */
export async function* linesFrom(path: string, offset = 0): AsyncGenerator<Line[]> {
  const file = await open(path);
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  let head: Buffer[] = [];
  let headSize = 0;
  try {
    for (let position = offset; ;) {
      const { bytesRead } = await file.read(buffer, 0, CHUNK_BYTES, position);
      if (bytesRead === 0) break;
      const chunk = buffer.subarray(0, bytesRead);
      const lines: Line[] = [];
      let start = 0;
      for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
        const piece = chunk.subarray(start, end);
        const bytes =
          headSize === 0
            ? piece
            : Buffer.concat(headSize <= LONGEST_LINE ? [...head, piece] : head.slice(0, 1));
        start = end + 1;
        lines.push({ bytes, next: position + start });
        [head, headSize] = [[], 0];
      }
      headSize += bytesRead - start;
      if (start < bytesRead && headSize <= LONGEST_LINE) head.push(Buffer.from(chunk.subarray(start)));
      position += bytesRead;
      yield lines;
    }
    if (headSize > 0) yield [{ bytes: Buffer.concat(head) }];
  } finally {
    await file.close();
  }
}
