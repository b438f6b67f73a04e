import { randomBytes } from "node:crypto";
import { appendFile, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Store } from "../../engine/events/context";
import { parseJsonOrUndefined } from "../../engine/json";
import { errorCode, makePrivateFolder, sha256, writePrivate } from "../files";
import { nodeFiles } from "../node-files";
import { ownFolder } from "../protocol/places";

const STATE_VERSION = 1;
const MARK_LENGTH = 13;
const HOUR = 3_600_000;

/** Each kind of state, and how long it is kept. */
const LIFETIMES = {
  "last-good": Infinity,
  counts: 30 * 24 * HOUR,
  told: 30 * 24 * HOUR,
  fired: 365 * 24 * HOUR,
  "session-firings": 30 * 24 * HOUR,
  starts: 24 * HOUR,
  redrafts: 24 * HOUR,
  questions: 24 * HOUR,
  postponed: 24 * HOUR,
  routes: 30 * 24 * HOUR,
  display: HOUR,
  context: 12 * HOUR,
  "judge-calls": 30 * 24 * HOUR,
  steps: 30 * 24 * HOUR,
  transcripts: 30 * 24 * HOUR,
} as const;
/** A folder of the state. */
export type StateKind = keyof typeof LIFETIMES;

/**
 * Small values that outlive a process and are shared by all hosts, one file each. State is a convenience:
 * when the disk refuses it, work goes on without it.
 */
export class State implements Store {
  private readonly prunedAt = new Map<StateKind, number>();
  private readonly claimedInMemory = new Set<string>();

  constructor(private readonly configDir: string) {}

  get(kind: StateKind, key: string): Promise<string | undefined> {
    return valueIn(this.pathOf(kind, key));
  }

  /** Every value of a kind that has not expired. */
  async values(kind: StateKind): Promise<string[]> {
    await this.prune(kind);
    const names = await readdir(this.folderOf(kind)).catch(() => []);
    const values = await Promise.all(names.map((name) => valueIn(join(this.folderOf(kind), name))));
    return values.filter((value) => value !== undefined);
  }

  /** Says whether the disk took it. */
  async set(kind: StateKind, key: string, value: string): Promise<boolean> {
    const text = encode(value);
    const isStored = await writePrivate(this.pathOf(kind, key), text).then(
      () => true,
      () => false,
    );
    await this.prune(kind);
    return isStored;
  }

  /** Adds a value to a list, in one write, so that processes need no lock. */
  async append(kind: StateKind, key: string, value: string): Promise<void> {
    try {
      await makePrivateFolder(this.folderOf(kind));
      // The leading line break parts this value from one that a full disk cut short.
      await appendFile(this.pathOf(kind, key), `\n${encode(value)}`, { mode: 0o600 });
      await this.prune(kind);
    } catch {
      // Work goes on without it.
    }
  }

  /** The newest `most` values of a list, oldest first. A list that has grown to twice that is cut back. */
  async appended(kind: StateKind, key: string, most: number): Promise<string[]> {
    const lines = (await nodeFiles.read(this.pathOf(kind, key)))?.split("\n") ?? [];
    const newest = lines.slice(-most);
    if (lines.length > 2 * most) await writePrivate(this.pathOf(kind, key), newest.join("\n")).catch(ignore);
    return newest.flatMap((line) => decode(line) ?? []);
  }

  async delete(kind: StateKind, key: string): Promise<void> {
    await rm(this.pathOf(kind, key), { force: true }).catch(ignore);
  }

  /** True for the first caller with this key, among all processes. */
  async claim(kind: StateKind, key: string): Promise<boolean> {
    const path = this.pathOf(kind, key);
    try {
      await makePrivateFolder(this.folderOf(kind));
      await writeFile(path, "", { flag: "wx", mode: 0o600 });
      await this.prune(kind);
      return true;
    } catch (error) {
      if (errorCode(error) === "EEXIST" || this.claimedInMemory.has(path)) return false;
      this.claimedInMemory.add(path);
      return true;
    }
  }

  /**
   * Adds one to a count. Each caller appends a mark of its own and finds that mark's place, so
   * concurrent callers get different numbers without a lock.
   */
  async increment(key: string): Promise<number> {
    const mark = `${randomBytes(6).toString("hex")}\n`;
    try {
      await makePrivateFolder(this.folderOf("counts"));
      await appendFile(this.pathOf("counts", key), mark, { mode: 0o600 });
      await this.prune("counts");
      return (
        Math.floor((await readFile(this.pathOf("counts", key), "latin1")).indexOf(mark) / MARK_LENGTH) + 1
      );
    } catch {
      return 1;
    }
  }

  async count(key: string): Promise<number> {
    const file = await stat(this.pathOf("counts", key)).catch(ignore);
    return Math.floor((file?.size ?? 0) / MARK_LENGTH);
  }

  reset(key: string): Promise<void> {
    return this.delete("counts", key);
  }

  folderOf(kind: StateKind): string {
    return join(ownFolder(this.configDir), "state", kind);
  }

  private pathOf(kind: StateKind, key: string): string {
    return join(this.folderOf(kind), sha256(key).slice(0, 32));
  }

  private async prune(kind: StateKind): Promise<void> {
    const now = Date.now();
    if (LIFETIMES[kind] === Infinity || now - (this.prunedAt.get(kind) ?? 0) < HOUR) return;
    this.prunedAt.set(kind, now);
    const removeIfOld = async (name: string): Promise<void> => {
      const path = join(this.folderOf(kind), name);
      if (now - (await stat(path)).mtimeMs > LIFETIMES[kind]) await rm(path);
    };
    await Promise.allSettled((await readdir(this.folderOf(kind)).catch(() => [])).map(removeIfOld));
  }
}

async function valueIn(path: string): Promise<string | undefined> {
  return decode(await nodeFiles.read(path));
}

function encode(value: string): string {
  return JSON.stringify({ version: STATE_VERSION, value });
}

function decode(text: string | undefined): string | undefined {
  const stored = parseJsonOrUndefined(text) as { version?: unknown; value?: unknown } | undefined;
  return stored?.version === STATE_VERSION && typeof stored.value === "string" ? stored.value : undefined;
}

function ignore(): undefined {
  return undefined;
}
