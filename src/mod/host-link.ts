import { findHosts, type HostRecord, parseHostRecord } from "../protocol/hosts";
import {
  PART_HEADER,
  pathOf,
  type Route,
  type Routes,
  type SessionRef,
  TOKEN_HEADER,
} from "../protocol/messages";
import { launcherCommand } from "../protocol/places";
import type { Client } from "./client";

/** In UTF-16 units, each at most three bytes, which keeps a part under the client's 4 MiB. */
const PART_LENGTH = 1_000_000;

/** Reaches a host: a window if one answers, else a headless one, which it starts if need be. */
export class HostLink {
  private starting?: Promise<HostRecord>;

  async ask<R extends Route>(
    client: Client,
    route: R,
    request: Routes[R]["request"] & SessionRef,
  ): Promise<Routes[R]["answer"]> {
    const configDir = await client.configDir();
    const body = JSON.stringify(request);
    for (const host of await findHosts(client.files, configDir, request.cwd)) {
      const answer = await post<R>(client, host, route, body).catch(() => undefined);
      if (answer) return answer;
    }
    // Subagents that run at once share one start.
    this.starting ??= startHost(client, configDir).finally(() => (this.starting = undefined));
    return post(client, await this.starting, route, body);
  }
}

async function startHost(client: Client, configDir: string): Promise<HostRecord> {
  const { stdout, stderr, exitCode } = await client.process.run(
    launcherCommand(configDir, "host", "--detach"),
  );
  const record = parseHostRecord(stdout);
  if (!record) throw new Error(stderr.trim().slice(0, 300) || `the host exited with code ${exitCode}`);
  return record;
}

async function post<R extends Route>(
  client: Client,
  host: HostRecord,
  route: R,
  body: string,
): Promise<Routes[R]["answer"]> {
  const parts = split(body);
  const id = crypto.randomUUID();
  let answer = "";
  for (const [i, part] of parts.entries()) {
    const response = await client.http.fetch(`http://copydesk${pathOf(route)}`, {
      method: "POST",
      socketPath: host.socket,
      headers: { [TOKEN_HEADER]: host.token, [PART_HEADER]: `${id} ${i + 1}/${parts.length}` },
      body: part,
      timeoutMs: 30_000 + 30_000 * Math.min(parts.length - 1, 10),
    });
    if (!response.ok) throw new Error(response.text);
    answer = response.text;
  }
  return JSON.parse(answer) as Routes[R]["answer"];
}

function split(body: string): string[] {
  const parts: string[] = [];
  for (let start = 0, end; start < body.length; start = end) {
    end = start + PART_LENGTH;
    if (/[\udc00-\udfff]/.test(body.charAt(end))) end--;
    parts.push(body.slice(start, end));
  }
  return parts;
}
