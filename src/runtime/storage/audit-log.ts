import { appendFile, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { AUDIT_VERSION, type AuditEntry } from "../../engine/review/audit-entry";
import { makePrivateFolder } from "../files";
import { nodeFiles } from "../node-files";
import { ownFolder } from "../protocol/places";

const SEGMENT_BYTES = 2 * 1024 * 1024;
const SEGMENTS_KEPT = 4;

/**
 * Lines of JSON in numbered files. Writers only append, in one call, and move on to the next number when a
 * file is full. Nothing is renamed, so any number of processes can write without a lock.
 */
export class AuditLog {
  private readonly folder: string;
  private recent?: { readonly key: string; readonly entries: readonly AuditEntry[] };

  constructor(configDir: string) {
    this.folder = join(ownFolder(configDir), "audit");
  }

  async append(entry: Omit<AuditEntry, "version">): Promise<void> {
    await makePrivateFolder(this.folder);
    const numbers = await this.segments();
    const last = numbers.at(-1) ?? 1;
    const { size } = await stat(this.pathOf(last)).catch(() => ({ size: 0 }));
    const current = size < SEGMENT_BYTES ? last : last + 1;
    // The leading line break parts this entry from one that a full disk cut short.
    await appendFile(this.pathOf(current), `\n${JSON.stringify({ version: AUDIT_VERSION, ...entry })}`, {
      mode: 0o600,
    });
    for (const old of numbers.filter((number) => number <= current - SEGMENTS_KEPT))
      await rm(this.pathOf(old), { force: true });
  }

  /** Oldest first. Lines that are damaged, or are of a later format, are left out. */
  async read(): Promise<AuditEntry[]> {
    const texts = await Promise.all(
      (await this.segments()).map((number) => nodeFiles.read(this.pathOf(number))),
    );
    return texts.flatMap((text = "") => text.split("\n").flatMap(parseEntry));
  }

  /** Newest first. It reads the files again only when the log has grown. */
  async newest(count: number): Promise<readonly AuditEntry[]> {
    const paths = (await this.segments()).slice(-2).map((number) => this.pathOf(number));
    const { size } = await stat(paths.at(-1) ?? "").catch(() => ({ size: 0 }));
    const key = [...paths, size, count].join();
    if (this.recent?.key !== key) {
      const lines = (await Promise.all(paths.map(nodeFiles.read))).join("\n").split("\n").filter(Boolean);
      this.recent = { key, entries: lines.slice(-count).flatMap(parseEntry).reverse() };
    }
    return this.recent.entries;
  }

  private async segments(): Promise<number[]> {
    const names = await nodeFiles.list(this.folder);
    return names.flatMap((name) => (/^\d+\.jsonl$/.test(name) ? parseInt(name) : [])).sort((a, b) => a - b);
  }

  private pathOf(number: number): string {
    return join(this.folder, `${String(number).padStart(6, "0")}.jsonl`);
  }
}

function parseEntry(line: string): AuditEntry[] {
  try {
    const entry = JSON.parse(line) as AuditEntry;
    return entry.version === AUDIT_VERSION && Array.isArray(entry.findings) ? [entry] : [];
  } catch {
    return [];
  }
}
