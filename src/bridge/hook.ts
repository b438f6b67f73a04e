import { existsSync, readdirSync, readFileSync, readSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { findHosts } from "../protocol/hosts";
import { EVENT_TOO_LARGE, LARGEST_EVENT, MOD_SESSION_VARIABLE } from "../protocol/messages";
import { filesFrom, hasRuleFile } from "../protocol/rule-search";
import { postEvent } from "./post";

// Claude Code starts this for every event, so it loads nothing that it can do without.

const files = filesFrom({
  exists: existsSync,
  read: (path) => readFileSync(path, "utf8"),
  list: (path) => readdirSync(path),
  realPath: (path) => realpathSync(path),
});

/** Answers the event on stdin. Whatever goes wrong, the exit code is 0: any other would disturb the session. */
export async function runHook(configDir: string): Promise<void> {
  process.stdout.on("error", () => undefined);
  try {
    const input = await readInput();
    const answer =
      input === undefined
        ? JSON.stringify({ systemMessage: `Copydesk: ${EVENT_TOO_LARGE}` })
        : await answerTo(input, configDir);
    if (answer !== "{}") process.stdout.write(`${answer}\n`);
  } catch (error) {
    process.stderr.write(`copydesk hook: ${String(error)}\n`);
  }
}

async function answerTo(input: string, configDir: string): Promise<string> {
  const given = parseEvent(input);
  const modSession = process.env[MOD_SESSION_VARIABLE];
  if (!given || (modSession && given.session_id === modSession)) return "{}";
  const event = { ...given, cwd: resolve(typeof given.cwd === "string" ? given.cwd : ".") };
  if (!(await hasRuleFile(files, configDir, event.cwd))) return "{}";

  for (const host of await findHosts(files, configDir, event.cwd)) {
    const answer = await postEvent(host, JSON.stringify(event));
    if (answer !== undefined) return answer;
  }
  const { Desk } = await import("../host/desk");
  return JSON.stringify(await new Desk(configDir).hook(event));
}

function parseEvent(input: string): Record<string, unknown> | undefined {
  try {
    const event = JSON.parse(input.replace(/^\ufeff/, "")) as Record<string, unknown> | null;
    return typeof event?.hook_event_name === "string" ? event : undefined;
  } catch {
    return undefined;
  }
}

/** Undefined past the limit. */
async function readInput(): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of inputChunks()) {
    if ((size += chunk.length) > LARGEST_EVENT) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

async function* inputChunks(): AsyncGenerator<Buffer> {
  try {
    for (let buffer, size; (size = readSync(0, (buffer = Buffer.allocUnsafe(65_536)))) > 0;)
      yield buffer.subarray(0, size);
  } catch {
    // Reading directly is quicker than setting up a stream, but a non-blocking pipe refuses it.
    yield* process.stdin as AsyncIterable<Buffer>;
  }
}
