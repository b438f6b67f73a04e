import { readdir } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod";
import { readJson } from "../../runtime/files";
import { comparable } from "../../runtime/protocol/places";
import { historyRows } from "./prompt-history";

/** The end of the history, in which a prompt of the last minutes would be. */
const RECENT_HISTORY_BYTES = 1024 * 1024;

const record = z.object({ pid: z.number(), sessionId: z.string(), cwd: z.string(), status: z.string() });

/** What a running Claude Code says of itself. */
export interface ClientStatus {
  readonly pid: number;
  readonly sessionId: string;
  /** "idle", "busy", or "waiting" while a menu or a question is open. */
  readonly state: string;
}

/** Each client keeps a file named after its process. Where the process is not known, its folder has to single it out. */
export async function readClientStatus(
  configDir: string,
  client: { readonly pids?: readonly number[]; readonly cwd?: string },
): Promise<ClientStatus | undefined> {
  const folder = join(configDir, "sessions");
  const names = client.pids?.map((pid) => `${pid}.json`) ?? (await readdir(folder).catch(() => []));
  const files = await Promise.all(
    names.filter((name) => /^\d+\.json$/.test(name)).map((name) => readJson(join(folder, name))),
  );
  const [only, other] = files
    .flatMap((file) => record.safeParse(file).data ?? [])
    .filter(({ cwd }) => client.pids ?? comparable(cwd) === comparable(client.cwd ?? ""));
  return only && !other ? { pid: only.pid, sessionId: only.sessionId, state: only.status } : undefined;
}

/** Whether a prompt or a command has been submitted since then, which empties the prompt box. */
export async function hasSubmittedSince(
  configDir: string,
  time: number,
  sessionId?: string,
): Promise<boolean> {
  const rows = await historyRows(configDir, RECENT_HISTORY_BYTES).catch(() => []);
  return rows.some(
    (row) => row.timestamp >= time && (sessionId === undefined || row.sessionId === sessionId),
  );
}
