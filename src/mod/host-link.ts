import { findHosts, type HostRecord, parseHostRecord } from "../protocol/hosts";
import { pathOf, type Route, type Routes, type SessionRef, TOKEN_HEADER } from "../protocol/messages";
import { PART_HEADER, splitIntoParts, STATUS_MORE } from "../protocol/parts";
import { launcherCommand } from "../protocol/places";
import type { Client } from "./client";

/** A host stops its own rules at their deadlines, so this is only for one that is frozen. */
const LONGEST_WAIT_MS = 120_000;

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
  const id = crypto.randomUUID();
  const parts = splitIntoParts(body);
  let answer = "";
  for (let n = 1, hasMore = true; hasMore; n++) {
    const response = await client.http.fetch(`http://copydesk${pathOf(route)}`, {
      method: "POST",
      socketPath: host.socket,
      headers: { [TOKEN_HEADER]: host.token, [PART_HEADER]: `${id} ${n}/${parts.length}` },
      body: parts[n - 1] ?? "",
      timeoutMs: LONGEST_WAIT_MS,
    });
    if (!response.ok) throw new Error(response.text);
    answer += response.text;
    hasMore = response.status === STATUS_MORE;
  }
  return JSON.parse(answer) as Routes[R]["answer"];
}
