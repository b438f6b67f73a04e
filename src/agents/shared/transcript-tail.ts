import { stat } from "node:fs/promises";
import { isJsonObject, type JsonObject, parseJsonOrUndefined } from "../../engine/json";
import { linesFrom } from "../../runtime/transcripts/lines";

const TAIL_BYTES = 2 * 1024 * 1024;

/** The rows near a transcript's end that hold one of the texts. There are none if it cannot be read. */
export async function lastRowsWith(path: string | undefined, ...texts: string[]): Promise<JsonObject[]> {
  const file = path ? await stat(path).catch(() => undefined) : undefined;
  if (!path || !file?.isFile()) return [];
  const rows: unknown[] = [];
  for await (const lines of linesFrom(path, Math.max(0, file.size - TAIL_BYTES))) {
    const wanted = lines.filter(({ bytes }) => texts.some((text) => bytes.includes(text)));
    rows.push(...wanted.map(({ bytes }) => parseJsonOrUndefined(bytes.toString())));
  }
  return rows.filter(isJsonObject);
}
