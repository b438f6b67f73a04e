import compare from "semver/functions/compare";
import valid from "semver/functions/valid";
import { hostsFolder, isInside } from "./places";
import type { Files } from "./rule-search";
import { PROTOCOL, RELEASE } from "./versions";

/** What a running host publishes, as a file in the hosts folder. */
export interface HostRecord {
  readonly protocol: number;
  readonly release: string;
  readonly kind: "window" | "headless";
  readonly pid: number;
  readonly socket: string;
  /** Sent with every request. It is what keeps other users out of a Windows named pipe. */
  readonly token: string;
  /** A window's workspace folders. */
  readonly folders: readonly string[];
}

/** A version that is not valid counts as the oldest. */
export function isOlderRelease(release: string, than: string): boolean {
  return compare(valid(release) ?? "0.0.0", valid(than) ?? "0.0.0") < 0;
}

export function parseHostRecord(text: string | undefined): HostRecord | undefined {
  try {
    const record = JSON.parse(text ?? "") as HostRecord;
    const isWhole = [record.release, record.socket, record.token, ...record.folders].every(
      (each) => typeof each === "string",
    );
    return isWhole ? record : undefined;
  } catch {
    return undefined;
  }
}

/** The hosts to try for an event, best first. Outdated ones get no work, and a headless one then exits. */
export async function findHosts(files: Files, configDir: string, cwd: string): Promise<HostRecord[]> {
  const folder = hostsFolder(configDir);
  const names = (await files.list(folder)).filter((name) => name.endsWith(".json")).sort();
  const texts = await Promise.all(names.map((name) => files.read(`${folder}/${name}`)));
  const rank = ({ kind, folders }: HostRecord): number =>
    folders.some((each) => isInside(each, cwd)) ? 0 : kind === "window" ? 1 : 2;
  return texts
    .flatMap((text) => parseHostRecord(text) ?? [])
    .filter(({ protocol, release }) => protocol === PROTOCOL && !isOlderRelease(release, RELEASE))
    .sort((a, b) => rank(a) - rank(b));
}
