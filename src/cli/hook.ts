import {
  answersDoctor,
  bridgeCaller,
  isHandledByMod,
  userSettingsHaveBridge,
} from "../agents/claude/bridge/process";
import { bridgeRoute } from "../agents/claude/bridge/route";
import { hookAnswer } from "../agents/hook-json/answers";
import { eventNameOf } from "../agents/hook-json/decoding";
import { isJsonObject, parseJsonOrUndefined } from "../engine/json";
import { decodeText } from "../runtime/decode-text";
import { nodeFiles } from "../runtime/node-files";
import { EVENT_TOO_LARGE } from "../runtime/protocol/messages";
import { outputTo, readStandardInput } from "../runtime/stdio";
import { answerRequest, type Trace } from "./hook-request";

// An agent starts this for every event, so it loads nothing that it can do without.

/** The flags of `copydesk hook`. */
export interface HookOptions {
  readonly explain?: boolean;
  /** The hook is in a project's settings. */
  readonly project?: boolean;
  /** The payload is this agent's, and of this event if it names none. */
  readonly agent?: string;
  readonly event?: string;
}

const tell: Trace = (line) => void process.stderr.write(`${line}\n`);

/** Answers the event on stdin. Whatever goes wrong, the exit code is 0: any other would disturb the session. */
export async function runHook(
  configDir: string,
  { explain, project, agent, event }: HookOptions,
): Promise<void> {
  try {
    const input = await readStandardInput();
    if (answersDoctor() || (project && (await userSettingsHaveBridge(nodeFiles, configDir)))) return;
    const trace = explain ? tell : undefined;
    const answers = agent
      ? await (await import("./agent-hook")).answerAgent({ agent, event }, input, configDir, trace)
      : [JSON.stringify(await answerTo(input, configDir, trace))];
    const lines = answers.filter((answer) => answer !== "{}");
    if (lines.length > 0) outputTo("stdout")(`${lines.join("\n")}\n`);
  } catch (error) {
    tell(`copydesk hook: ${String(error)}`);
  }
}

async function answerTo(input: Buffer | undefined, configDir: string, trace?: Trace): Promise<unknown> {
  const silence = (why: string): object => {
    trace?.(why);
    return {};
  };
  if (input === undefined) return hookAnswer("", { notices: [EVENT_TOO_LARGE] });
  const body = parseJsonOrUndefined(decodeText(input, { fatal: false }));
  if (!isJsonObject(body) || eventNameOf(body) === undefined)
    return silence("The input is not a JSON object that names an event.");
  const caller = bridgeCaller(body);
  if (isHandledByMod(caller)) return silence("The mod handles this session.");

  return answerRequest({ endpoint: "hook", caller, body }, bridgeRoute, configDir, trace);
}
