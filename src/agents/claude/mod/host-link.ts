import { findHosts, type HostRecord, parseHostRecord } from "../../../runtime/protocol/hosts";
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
} from "../../../runtime/protocol/messages";
import { PART_HEADER, splitIntoParts, STATUS_MORE } from "../../../runtime/protocol/parts";
import { launcherCommand } from "../../../runtime/protocol/places";
import type { Client } from "./client";
import { causeOf } from "./errors";

/** A host stops rules and handlers at their own deadlines, so these are only for one that is frozen. */
const WAIT_MS = { policy: 8000, rules: 20_000, commands: 120_000 };
const LOOK_AGAIN_MS = 1000;
const RETRY_AFTER_MS = 60_000;
/** Not worth a process of their own. */
const DISPENSABLE: readonly Route[] = ["typing", "complete", "context"];
const JUDGE_TIMEOUT_MS = 30_000;

/**
 * Reaches a host: a window if one answers, else a headless one, which it starts if need be. Where none can
 * start, as on a full or read-only disk, each request gets a process of its own.
 */
export class HostLink {
  private starting?: Promise<HostRecord>;
  private env?: Caller["env"];
  /** When each host that gave no answer, by its token, gets another chance. */
  private readonly retryAt = new Map<string, number>();
  private startAgainAt = 0;
  private best?: { readonly host: HostRecord; readonly cwd: string; readonly until: number };

  /** Asks again for as long as the host needs something that only the mod can get. */
  async ask<R extends Route>(
    client: Client,
    configDir: string,
    caller: Caller,
    route: R,
    body: Routes[R]["body"],
  ): Promise<Routes[R]["answer"]> {
    const modelAnswers: ModelAnswer[] = [];
    for (;;) {
      const response = await this.send(client, configDir, route, {
        caller: { ...caller, env: this.env, modelAnswers },
        body,
      });
      if ("answer" in response) return response.answer;
      if (response.need.kind === "model") modelAnswers.push(await askModel(client, response.need));
      // A mod can read only the variables that it names, so a child process lists them.
      else this.env = JSON.parse(await runLauncher(client, configDir, ["--environment"])) as Caller["env"];
    }
  }

  private async send<R extends Route>(
    client: Client,
    configDir: string,
    route: R,
    request: Request<R>,
  ): Promise<Response<R>> {
    const body = JSON.stringify(request);
    // A host asks for the environment only if there are commands to run.
    const timeoutMs = this.env ? WAIT_MS.commands : WAIT_MS.rules + Math.ceil(body.length / 50);
    for await (const host of this.hosts(client, configDir, request.caller.cwd)) {
      try {
        return await post(client, host, route, body, route === "policy" ? WAIT_MS.policy : timeoutMs);
      } catch (error) {
        // Any other host would refuse it too.
        if (error instanceof Refused) throw error;
        this.retryAt.set(host.token, Date.now() + RETRY_AFTER_MS);
      }
    }
    if (DISPENSABLE.includes(route)) throw new Error("no host answers");
    return JSON.parse(
      await runLauncher(client, configDir, ["--once", route], { stdin: body, timeoutMs }),
    ) as Response<R>;
  }

  private async *hosts(client: Client, configDir: string, cwd: string): AsyncGenerator<HostRecord> {
    const isUsable = ({ token }: HostRecord): boolean => (this.retryAt.get(token) ?? 0) <= Date.now();
    if (this.best?.cwd === cwd && Date.now() < this.best.until && isUsable(this.best.host))
      yield this.best.host;
    const found = (await findHosts(client.files, configDir, cwd)).filter(isUsable);
    this.best = found[0] && { host: found[0], cwd, until: Date.now() + LOOK_AGAIN_MS };
    yield* found;
    if (Date.now() < this.startAgainAt) return;
    // Subagents that run at once share one start.
    this.starting ??= startHost(client, configDir).finally(() => (this.starting = undefined));
    const started = await this.starting.catch(() => undefined);
    if (started) yield started;
    else this.startAgainAt = Date.now() + RETRY_AFTER_MS;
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

async function runLauncher(
  client: Client,
  configDir: string,
  flags: readonly string[],
  init?: { stdin: string; timeoutMs: number },
): Promise<string> {
  const { stdout, stderr, exitCode } = await client.process.run(
    launcherCommand(configDir, "host", ...flags),
    init,
  );
  if (exitCode !== 0) throw new Error(stderr.trim().slice(0, 300) || `Copydesk exited with code ${exitCode}`);
  return stdout;
}

async function startHost(client: Client, configDir: string): Promise<HostRecord> {
  const record = parseHostRecord(await runLauncher(client, configDir, ["--detach"]));
  if (!record) throw new Error("the host did not say where it listens");
  return record;
}

async function post<R extends Route>(
  client: Client,
  host: HostRecord,
  route: R,
  body: string,
  timeoutMs: number,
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
      timeoutMs,
    });
    if (!response.ok) throw new Refused(response.text);
    answer += response.text;
    hasMore = response.status === STATUS_MORE;
  }
  return JSON.parse(answer) as Response<R>;
}
