import { findHosts, type HostRecord, parseHostRecord } from "../protocol/hosts";
import {
  type Caller,
  type ModelAnswer,
  type Need,
  pathOf,
  type Request,
  type Response,
  type Route,
  type Routes,
  TOKEN_HEADER,
} from "../protocol/messages";
import { PART_HEADER, splitIntoParts, STATUS_MORE } from "../protocol/parts";
import { launcherCommand } from "../protocol/places";
import type { Client } from "./client";
import { causeOf } from "./errors";

/** A host stops rules and handlers at their own deadlines, so this is only for one that is frozen. */
const LONGEST_WAIT_MS = 120_000;
const JUDGE_TIMEOUT_MS = 30_000;

/** Reaches a host: a window if one answers, else a headless one, which it starts if need be. */
export class HostLink {
  private starting?: Promise<HostRecord>;
  private env?: Caller["env"];

  /** Asks again for as long as the host needs something that only the mod can get. */
  async ask<R extends Route>(
    client: Client,
    caller: Caller,
    route: R,
    body: Routes[R]["body"],
  ): Promise<Routes[R]["answer"]> {
    const configDir = await client.configDir();
    const modelAnswers: ModelAnswer[] = [];
    for (;;) {
      const response = await this.send(client, configDir, route, {
        caller: { ...caller, env: this.env, modelAnswers },
        body,
      });
      if ("answer" in response) return response.answer;
      if (response.need.kind === "model") modelAnswers.push(await askModel(client, response.need));
      // A mod can read only the variables that it names, so a child process lists them.
      else
        this.env = JSON.parse(await runLauncher(client, configDir, "host", "--environment")) as Caller["env"];
    }
  }

  private async send<R extends Route>(
    client: Client,
    configDir: string,
    route: R,
    request: Request<R>,
  ): Promise<Response<R>> {
    const body = JSON.stringify(request);
    for (const host of await findHosts(client.files, configDir, request.caller.cwd)) {
      try {
        return await post(client, host, route, body);
      } catch (error) {
        // Any other host would refuse it too.
        if (error instanceof Refused) throw error;
      }
    }
    // Subagents that run at once share one start.
    this.starting ??= startHost(client, configDir).finally(() => (this.starting = undefined));
    return post(client, await this.starting, route, body);
  }
}

class Refused extends Error {}

async function askModel(
  client: Client,
  { model, prompt }: Extract<Need, { kind: "model" }>,
): Promise<ModelAnswer> {
  try {
    const completion = await client.model.complete({ model, prompt, timeoutMs: JUDGE_TIMEOUT_MS });
    return completion.isAnswered ? { text: completion.text } : { error: completion.reason };
  } catch (error) {
    return { error: causeOf(error) };
  }
}

async function runLauncher(client: Client, configDir: string, ...args: string[]): Promise<string> {
  const { stdout, stderr, exitCode } = await client.process.run(launcherCommand(configDir, ...args));
  if (exitCode !== 0) throw new Error(stderr.trim().slice(0, 300) || `Copydesk exited with code ${exitCode}`);
  return stdout;
}

async function startHost(client: Client, configDir: string): Promise<HostRecord> {
  const record = parseHostRecord(await runLauncher(client, configDir, "host", "--detach"));
  if (!record) throw new Error("the host did not say where it listens");
  return record;
}

async function post<R extends Route>(
  client: Client,
  host: HostRecord,
  route: R,
  body: string,
): Promise<Response<R>> {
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
    if (!response.ok) throw new Refused(response.text);
    answer += response.text;
    hasMore = response.status === STATUS_MORE;
  }
  return JSON.parse(answer) as Response<R>;
}
