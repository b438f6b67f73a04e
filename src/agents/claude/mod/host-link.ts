import { messageOf } from "../../../engine/limits";
import type { ModelAnswer, ModelCall } from "../../../engine/review/context";
import { findHosts, type HostRecord, parseHostRecord } from "../../../runtime/protocol/hosts";
import type { Caller, Request, Response } from "../../../runtime/protocol/messages";
import { launcherCommand } from "../../../runtime/protocol/places";
import type { ModEvents } from "../mod-messages";
import type { Client, Surroundings } from "./client";
import { PipeTransport } from "./pipe-transport";
import { postToSocket, Refused } from "./socket-transport";
import { StartLimit } from "./start-limit";

/** A host stops rules and handlers at their own deadlines, so these are only for one that is frozen. */
const WAIT_MS = { subscribing: 8000, rules: 20_000, programs: 120_000 };
const LOOK_AGAIN_MS = 1000;
const RETRY_AFTER_MS = 60_000;
const JUDGE_TIMEOUT_MS = 30_000;

/**
 * Reaches a host: a window if one answers, else a headless one, which it starts if need be. Where the
 * client cannot use a socket, as on Windows, or no host can start, as on a full disk, it uses a child's pipes.
 */
export class HostLink {
  private readonly pipe = new PipeTransport();
  private readonly starts = new StartLimit();
  private starting?: Promise<HostRecord | undefined>;
  /** False once a host has failed to start, or could not be reached when it had. Another would do no better. */
  private startsHosts = true;
  private env?: Caller["env"];
  /** When each host that gave no answer, by its token, gets another chance. */
  private readonly retryAt = new Map<string, number>();
  private best?: { readonly host: HostRecord; readonly cwd: string; readonly until: number };

  /** Asks again for as long as the host needs something that only the mod can get. */
  async ask(client: Client, surroundings: Surroundings, request: Request): Promise<unknown> {
    const modelAnswers: Record<string, ModelAnswer> = {};
    for (;;) {
      const caller = { ...request.caller, env: this.env, modelAnswers };
      const response = await this.send(client, surroundings, { ...request, caller });
      if ("answer" in response) return response.answer;
      if (response.need.kind === "model")
        modelAnswers[response.need.key] = await askModel(client, response.need);
      // A mod can read only the variables that it names, so a child process lists them.
      else
        this.env = JSON.parse(
          await runLauncher(client, surroundings.configDir, "--environment"),
        ) as Caller["env"];
    }
  }

  private async send(
    client: Client,
    { configDir, isWindows }: Surroundings,
    request: Request,
  ): Promise<Response> {
    const json = JSON.stringify(request);
    // A host asks for the environment only if there are programs to run.
    const workMs = this.env ? WAIT_MS.programs : WAIT_MS.rules + Math.ceil(json.length / 50);
    const socketMs = isSubscribing(request) ? WAIT_MS.subscribing : workMs;
    for await (const host of isWindows ? [] : this.hosts(client, configDir, request.caller.cwd)) {
      try {
        return await postToSocket(client, host, request.endpoint, json, socketMs);
      } catch (error) {
        // Any other host would do no better.
        if (error instanceof Refused || client.isCancelled()) throw error;
        this.retryAt.set(host.token, Date.now() + RETRY_AFTER_MS);
      }
    }
    return this.pipe.send(client, configDir, json, workMs);
  }

  /** Gives the next host only if the one before did not answer. */
  private async *hosts(client: Client, configDir: string, cwd: string): AsyncGenerator<HostRecord> {
    const isUsable = ({ token }: HostRecord): boolean => (this.retryAt.get(token) ?? 0) <= Date.now();
    if (this.best?.cwd === cwd && Date.now() < this.best.until && isUsable(this.best.host))
      yield this.best.host;
    const found = (await findHosts(client.files, configDir, cwd)).filter(isUsable);
    this.best = found[0] && { host: found[0], cwd, until: Date.now() + LOOK_AGAIN_MS };
    yield* found;

    if (!this.startsHosts || !(this.starting ?? this.starts.allowsOneMore())) return;
    // Subagents that run at once share one start.
    this.starting ??= startHost(client, configDir).finally(() => (this.starting = undefined));
    const started = await this.starting;
    if (started) yield started;
    if (!client.isCancelled()) this.startsHosts = false;
  }
}

function isSubscribing({ endpoint, body }: Request): boolean {
  return endpoint === "events" && (body as ModEvents).events[0]?.type === "subscribe";
}

async function askModel(client: Client, { model, prompt, schema }: ModelCall): Promise<ModelAnswer> {
  const failure = (cause: string): ModelAnswer => ({ error: `the model gave no answer (${cause})` });
  try {
    const result = await client.model.complete({ model, prompt, schema, timeoutMs: JUDGE_TIMEOUT_MS });
    if (!result.isAnswered) return failure(result.reason);
    return {
      text: result.text,
      tokens: result.usage && result.usage.input_tokens + result.usage.output_tokens,
    };
  } catch (error) {
    return failure(messageOf(error));
  }
}

async function runLauncher(client: Client, configDir: string, flag: string): Promise<string> {
  const { stdout, stderr, exitCode } = await client.process.run(launcherCommand(configDir, "host", flag));
  if (exitCode !== 0) throw new Error(stderr.trim().slice(0, 300) || `Copydesk exited with code ${exitCode}`);
  return stdout;
}

function startHost(client: Client, configDir: string): Promise<HostRecord | undefined> {
  return runLauncher(client, configDir, "--detach").then(parseHostRecord, () => undefined);
}
