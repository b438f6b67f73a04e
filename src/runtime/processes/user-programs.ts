import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { StringDecoder } from "node:string_decoder";
import type { ProgramCaller } from "../../agents/hook-json/caller";
import {
  decodeHandlerOutput,
  encodeHandlerInput,
  encodeNudgeInput,
  replyIn,
  withReplyCut,
} from "../../agents/hook-json/handlers";
import type { EventContext, ProcessOutcome } from "../../engine/events/context";
import {
  type Handler,
  handlerName,
  type HandlerResult,
  type RunHandler,
} from "../../engine/handlers/handler";
import type { JsonObject } from "../../engine/json";
import { messageOf } from "../../engine/limits";
import type { ModelAnswer, ModelAnswers, ModelCall } from "../../engine/review/context";
import { runCommand, type RunOptions } from "./command";
import type { ModuleRunner } from "./module";

const JUDGE_TIMEOUT_MS = 30_000;
const NUDGE_TIMEOUT_SECONDS = 10;

/** A path as a user writes it: from a folder, or from `~`. */
export function userPath(root: string, path: string): string {
  return resolve(root, path.replace(/^~(?=[\\/])/, homedir()));
}

/** For whom, and where, users' programs are run. */
export interface ProgramOptions {
  /** They run in this folder, with the caller's environment. */
  readonly root: string;
  readonly caller: ProgramCaller;
  readonly modules: ModuleRunner;
  /** What the caller sent, if that is in Copydesk's public JSON. */
  readonly payload?: JsonObject;
  readonly signal?: AbortSignal;
  readonly trace?: (line: string) => void;
  /** Told what a handler printed, or threw. Either may hold the text, so it is only for a user who tries the handler. */
  readonly onHandlerEnd?: (ending: { readonly outcome?: ProcessOutcome; readonly error?: unknown }) => void;
}

/** Runs what users name in their rule files: handlers, and the commands of nudges and judges. */
export class UserPrograms {
  constructor(private readonly options: ProgramOptions) {}

  readonly runHandler: RunHandler = async (handler, input) => {
    const { caller, payload, trace, onHandlerEnd } = this.options;
    const encoded = encodeHandlerInput(handler.event, input, caller, payload);
    const result = await withinMaxBytes(encoded, handler.max_bytes, (json) => this.start(handler, json)).then(
      (outcome) => {
        onHandlerEnd?.({ outcome });
        return decodeHandlerOutput(handler.event, outcome);
      },
      (error: unknown): HandlerResult => {
        onHandlerEnd?.({ error });
        return { failure: messageOf(error) };
      },
    );
    trace?.(`${handlerName(handler)}: ${describeResult(result)}`);
    return result;
  };

  readonly runCommand: EventContext["runCommand"] = (line, nudge, event) => {
    const payload = encodeNudgeInput(event, nudge.event, this.options.caller, this.options.payload);
    const timeoutMs = (nudge.timeout ?? NUDGE_TIMEOUT_SECONDS) * 1000;
    const outer = line === nudge.run ? nudge.outer?.run : nudge.outer?.when;
    return runCommand(line, `${JSON.stringify(payload)}\n`, this.runOptions(timeoutMs, outer?.root));
  };

  /** Repeats `work` until it waits for no model call. Each is made through its rule's `command`, or else by `askAgent`. */
  async withModelAnswers<Result extends { readonly pendingCall?: ModelCall }>(
    work: (answers: ModelAnswers) => Promise<Result>,
    askAgent?: (call: ModelCall) => Promise<ModelAnswer>,
  ): Promise<Result> {
    const answers: Record<string, ModelAnswer> = {};
    for (;;) {
      const result = await work(answers);
      const call = result.pendingCall;
      if (!call) return result;
      answers[call.key] = await (askAgent && !call.command ? askAgent(call) : this.askModel(call));
    }
  }

  private async askModel({ command, folder, prompt }: ModelCall): Promise<ModelAnswer> {
    if (!command)
      return { error: 'only the mod can use Claude Code\'s sign-in, so here the rule needs a "command"' };
    try {
      const { exitCode, stdout } = await runCommand(
        command,
        prompt,
        this.runOptions(JUDGE_TIMEOUT_MS, folder),
      );
      return exitCode === 0 ? { text: stdout } : { error: `its command exited with code ${exitCode}` };
    } catch (error) {
      return { error: messageOf(error) };
    }
  }

  private start(
    { type, command = "", path = "", timeout, outer }: Handler,
    payload: JsonObject,
  ): Promise<ProcessOutcome> {
    const { root, modules } = this.options;
    const options = this.runOptions(timeout * 1000, outer?.root);
    return type === "module"
      ? modules.run(userPath(outer?.root ?? root, path), payload, options)
      : runCommand(command, `${JSON.stringify(payload)}\n`, options);
  }

  /** A program of a monorepo's outer project runs in that project's folder. */
  private runOptions(timeoutMs: number, outerRoot?: string): RunOptions {
    const { root, caller, signal } = this.options;
    const env: NodeJS.ProcessEnv = { CLAUDE_PROJECT_DIR: root, ...caller.env };
    if (outerRoot) env.CLAUDE_PROJECT_DIR = outerRoot;
    // The launcher's own. It would turn an Electron app that a handler starts into Node.
    delete env.ELECTRON_RUN_AS_NODE;
    return { cwd: outerRoot ?? root, env, signal, timeoutMs };
  }
}

/** What a handler did, without any text. */
function describeResult({ failure, denial, text }: HandlerResult): string {
  if (failure !== undefined) return `failed: ${failure}`;
  if (denial !== undefined) return "denied the text";
  return text === undefined ? "left the text as it is" : "gave a new text";
}

/** Cuts a reply to a handler's `max_bytes`, and keeps all of it in a private file while `use` runs. */
async function withinMaxBytes<T>(
  payload: JsonObject,
  maxBytes: number | undefined,
  use: (payload: JsonObject) => Promise<T>,
): Promise<T> {
  const text = replyIn(payload);
  if (text === undefined || maxBytes === undefined || Buffer.byteLength(text) <= maxBytes)
    return use(payload);
  const folder = await mkdtemp(join(tmpdir(), "copydesk-text-"));
  try {
    const path = join(folder, "response.txt");
    await writeFile(path, text, { mode: 0o600 });
    // The decoder leaves out a character that the cut goes through.
    const head = new StringDecoder().write(Buffer.from(text).subarray(0, maxBytes));
    return await use(withReplyCut(payload, head, path));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
