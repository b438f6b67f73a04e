import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import type { StoredSession } from "../../agents/adapter";

/** The file itself, or every transcript below a folder, those of subagents included. */
export async function findTranscripts(path: string): Promise<StoredSession[]> {
  const file = await stat(path);
  if (!file.isDirectory()) return file.isFile() ? [{ path, size: file.size, changedAt: file.mtimeMs }] : [];
  const entries = await readdir(path, { withFileTypes: true });
  const found = entries
    .filter((entry) => entry.isDirectory() || (entry.isFile() && entry.name.endsWith(".jsonl")))
    // An agent may remove an old session at any moment.
    .map(({ name }) => findTranscripts(join(path, name)).catch(() => []));
  return (await Promise.all(found)).flat();
}
