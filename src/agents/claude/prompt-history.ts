import { createReadStream } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import * as z from "zod";
import type { PastPrompt } from "../../assist/history";

/** Only the newest part of the history, and of what was pasted into it, is kept in memory. */
const HISTORY_BYTES = 16 * 1024 * 1024;
const PASTE_BYTES = 16 * 1024 * 1024;

const LABEL = /\[(?:Pasted text|\.\.\.Truncated text) #(\d+)[^\]\n]*\]/g;
/** With the characters around them, which a space has to keep apart. */
const IMAGES = /(\S?)(?: *\[Image #\d+\])+ *(?=(\S?))/g;

const row = z.object({
  display: z.string(),
  project: z.string().default(""),
  timestamp: z.number().default(0),
  sessionId: z.string().optional(),
  pastedContents: z
    .record(
      z.string(),
      z.object({ content: z.string().optional(), contentHash: z.string().regex(/^\w+$/).optional() }),
    )
    .default({}),
});
type Row = z.output<typeof row>;

export const historyPath = (configDir: string): string => join(configDir, "history.jsonl");

/** The rows in the last bytes of the history, oldest first. */
export async function historyRows(configDir: string, bytes: number): Promise<Row[]> {
  const { size } = await stat(historyPath(configDir));
  const rows: Row[] = [];
  for await (const line of createInterface(
    createReadStream(historyPath(configDir), { start: Math.max(0, size - bytes) }),
  )) {
    try {
      rows.push(row.parse(JSON.parse(line)));
    } catch {
      // A row that is cut short, or of a kind that is not known.
    }
  }
  return rows;
}

/** The prompts that the user typed, oldest first. Commands, and prompts whose paste is gone, are left out. */
export async function readPromptHistory(configDir: string): Promise<PastPrompt[]> {
  const rows = await historyRows(configDir, HISTORY_BYTES);
  const prompts: PastPrompt[] = [];
  let room = PASTE_BYTES;
  for (const { display, project, timestamp, pastedContents } of rows.reverse()) {
    if (/^[/!]/.test(display)) continue;
    const pastes = new Map<string, string | undefined>();
    for (const [, id = ""] of display.matchAll(LABEL)) {
      const { content, contentHash } = pastedContents[id] ?? {};
      const cached =
        contentHash && room > 0
          ? await readFile(join(configDir, "paste-cache", `${contentHash}.txt`), "utf8").catch(
              () => undefined,
            )
          : undefined;
      room -= cached?.length ?? 0;
      pastes.set(id, content ?? cached);
    }
    if ([...pastes.values()].includes(undefined)) continue;
    const text = display
      .replace(IMAGES, (_, before: string, after: string) => (before && after ? `${before} ` : before))
      .replace(LABEL, (_, id: string) => pastes.get(id) ?? "");
    if (text.trim() !== "") prompts.push({ text, project, time: timestamp });
  }
  return prompts.reverse();
}
