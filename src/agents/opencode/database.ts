import { stat } from "node:fs/promises";
import { basename, join } from "node:path";
import type { JsonObject } from "../../engine/json";
import { InputError, messageOf } from "../../engine/limits";
import { oneLine } from "../../engine/text/quote";
import type { StoredSession } from "../adapter";
import { objectsIn } from "../shared/json";

// opencode keeps its sessions in SQLite, which Node 20 cannot read, so its own `db` command is asked.

const DATABASE = "opencode.db";
/** opencode takes a second to start, so sessions are read together, up to about this many bytes. */
const BATCH_BYTES = 16 * 1024 * 1024;
const MOST_IN_BATCH = 100;

/** Leaves out the previews, diffs and attachments that make up most of a part. */
const PART =
  "json_remove(json_set(p.data, '$.exit', json_extract(p.data, '$.state.metadata.exit')), '$.state.metadata', '$.state.attachments')";
const IS_WANTED = "json_extract(p.data, '$.type') in ('text', 'tool')";

async function query(path: string, sql: string): Promise<JsonObject[]> {
  const { inEmptyFolder, runProgram } = await import("../../runtime/doctor/trial-run");
  const command = ["opencode", "db", sql, "--format", "json", "--pure"];
  try {
    return objectsIn(
      JSON.parse(await inEmptyFolder((folder) => runProgram(command, folder, { OPENCODE_DB: path }))),
    );
  } catch (error) {
    const { stderr, code } = error as { stderr?: string; code?: string };
    const cause =
      code === "ENOENT" ? "it is not on the PATH" : oneLine(stderr ?? messageOf(error)).slice(0, 200);
    throw new InputError(`Cannot read ${path}, because "opencode db" failed: ${cause}.`);
  }
}

/** Reads the sessions of opencode's database. */
export class SessionDatabase {
  /** Newest first, which is the order in which they are asked for. */
  private listed: readonly StoredSession[] = [];
  private batch = new Map<unknown, JsonObject[]>();

  /** `place` is the database or its folder. */
  async list(place: string): Promise<StoredSession[]> {
    const path = basename(place) === DATABASE ? place : join(place, DATABASE);
    if (!(await stat(path).catch(() => undefined))?.isFile()) return [];
    const rows = await query(
      path,
      "select session_id as id, max(time_updated) as changedAt, sum(length(data)) as size from part group by 1 order by 2 desc",
    );
    const sessions = rows.map(({ id, size, changedAt }) => ({
      path,
      id: String(id),
      size: Number(size),
      changedAt: Number(changedAt),
    }));
    this.listed = sessions;
    this.batch.clear();
    return sessions;
  }

  /** A row for each text and each call, in order. */
  async rowsOf(session: StoredSession): Promise<JsonObject[]> {
    if (!this.batch.has(session.id)) this.batch = await this.readBatchFrom(session);
    const rows = this.batch.get(session.id) ?? [];
    this.batch.delete(session.id);
    return rows;
  }

  private async readBatchFrom(first: StoredSession): Promise<Map<unknown, JsonObject[]>> {
    let size = first.size;
    const after = this.listed.slice(this.listed.findIndex(({ id }) => id === first.id) + 1);
    const ids = [first, ...after.slice(0, MOST_IN_BATCH).filter((each) => (size += each.size) < BATCH_BYTES)]
      .map(({ id = "" }) => id)
      .filter((id) => /^\w+$/.test(id));
    const rows = await query(
      first.path,
      `select p.id, p.session_id as session, p.time_created as time, s.directory, s.parent_id as parent, ${PART} as part, ` +
        "json_extract(m.data, '$.role') as role, json_extract(m.data, '$.summary') = 1 as isSummary " +
        "from part p join message m on m.id = p.message_id join session s on s.id = p.session_id " +
        `where p.session_id in ('${ids.join("', '")}') and ${IS_WANTED} order by m.time_created, m.id, p.id`,
    );
    const batch = new Map<unknown, JsonObject[]>(ids.map((id) => [id, []]));
    for (const row of rows) batch.get(row.session)?.push(row);
    return batch;
  }
}
