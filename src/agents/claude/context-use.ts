import { open } from "node:fs/promises";
import * as z from "zod";

const TAIL_BYTES = 512 * 1024;

const count = z.number().default(0);
const reply = z.object({
  isSidechain: z.literal(false).optional(),
  message: z.object({
    model: z.string().default(""),
    usage: z.object({
      input_tokens: count,
      cache_creation_input_tokens: count,
      cache_read_input_tokens: count,
    }),
  }),
});

/** The size of the last request in a transcript. Only its end is read, however long it is. */
export async function lastRequestIn(
  transcriptPath: string,
): Promise<{ tokens: number; model: string } | undefined> {
  for (const line of (await tailOf(transcriptPath).catch(() => "")).split("\n").reverse()) {
    try {
      const { model, usage } = reply.parse(line.includes('"usage"') && JSON.parse(line)).message;
      const tokens = usage.input_tokens + usage.cache_creation_input_tokens + usage.cache_read_input_tokens;
      if (tokens > 0) return { tokens, model };
    } catch {
      // Another kind of row, or one that is cut short.
    }
  }
  return undefined;
}

async function tailOf(path: string): Promise<string> {
  const file = await open(path);
  try {
    const { size } = await file.stat();
    const length = Math.min(size, TAIL_BYTES);
    return (await file.read(Buffer.alloc(length), 0, length, size - length)).buffer.toString();
  } finally {
    await file.close();
  }
}
