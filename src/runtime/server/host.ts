import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chmod, mkdtemp, rm, rmdir } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { errorCode, makePrivateFolder, writePrivate } from "../files";
import { nodeFiles } from "../node-files";
import { type HostRecord, parseHostRecord } from "../protocol/hosts";
import { hostsFolder } from "../protocol/places";
import { PROTOCOL, RELEASE } from "../protocol/versions";
import { RequestHandler, type RequestHandlerOptions } from "../request-handler";
import { createRequestListener } from "./requests";

/** macOS allows 104 bytes, and the mod's client about 100. */
const LONGEST_SOCKET_PATH = 96;
const TEMPORARY_PREFIX = "copydesk-host-";
const IS_WINDOWS = process.platform === "win32";

/** What a host serves, and how it is listed. */
export interface HostOptions extends Pick<RequestHandlerOptions, "configDir" | "adapters" | "notify"> {
  readonly kind: HostRecord["kind"];
  readonly folders?: readonly string[];
  readonly onRequest?: (path: string) => void;
}

/** A host that is listening. */
export interface Host {
  readonly record: HostRecord;
  readonly recordPath: string;
  readonly close: () => Promise<void>;
}

/** Listens on a socket that only this user can reach, and publishes it in the hosts folder. */
export async function startHost({
  configDir,
  adapters,
  kind,
  folders = [],
  onRequest,
  notify,
}: HostOptions): Promise<Host> {
  const folder = hostsFolder(configDir);
  await makePrivateFolder(folder);
  await chmod(folder, 0o700);
  await removeDeadHosts(folder);

  const id = randomBytes(4).toString("hex");
  const token = randomBytes(24).toString("hex");
  const socket = await socketPath(folder, id);
  const handler = new RequestHandler({ configDir, adapters, notify, staysUp: true });
  const server = createServer(createRequestListener(handler, token));
  server.on("request", ({ url = "" }) => onRequest?.(url));
  await once(server.listen(socket), "listening").catch(async (error: unknown) => {
    await removeSocket(socket);
    throw error;
  });

  const record: HostRecord = {
    protocol: PROTOCOL,
    release: RELEASE,
    kind,
    pid: process.pid,
    socket,
    token,
    folders,
  };
  const recordPath = join(folder, `${id}.json`);
  const close = async (): Promise<void> => {
    await rm(recordPath, { force: true });
    // Requests under way are answered first.
    await new Promise((closed) => server.close(closed));
    await removeSocket(socket);
  };
  try {
    if (!IS_WINDOWS) await chmod(socket, 0o600);
    await writePrivate(recordPath, JSON.stringify(record));
  } catch (error) {
    await close();
    throw error;
  }
  return { record, recordPath, close };
}

async function socketPath(folder: string, id: string): Promise<string> {
  if (IS_WINDOWS) return `\\\\.\\pipe\\copydesk-${randomBytes(16).toString("hex")}`;
  const fits = (path: string): boolean => Buffer.byteLength(path) <= LONGEST_SOCKET_PATH;
  const beside = join(folder, `${id}.sock`);
  if (fits(beside)) return beside;
  const parent = fits(join(tmpdir(), `${TEMPORARY_PREFIX}XXXXXX`, "s")) ? tmpdir() : "/tmp";
  return join(await mkdtemp(join(parent, TEMPORARY_PREFIX)), "s");
}

async function removeSocket(socket: string): Promise<void> {
  if (IS_WINDOWS) return;
  await rm(socket, { force: true });
  if (basename(dirname(socket)).startsWith(TEMPORARY_PREFIX))
    await rmdir(dirname(socket)).catch(() => undefined);
}

/** A host that was killed leaves its record and its socket behind. */
async function removeDeadHosts(folder: string): Promise<void> {
  for (const name of (await nodeFiles.list(folder)).filter((each) => each.endsWith(".json"))) {
    const record = parseHostRecord(await nodeFiles.read(join(folder, name)));
    if (!record || isRunning(record.pid)) continue;
    await Promise.allSettled([rm(join(folder, name)), removeSocket(record.socket)]);
  }
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) !== "ESRCH";
  }
}
