import { execa } from "execa";
import { isJsonObject, parseJsonOrUndefined } from "../../engine/json";
import { InputError } from "../../engine/limits";
import { quote } from "../../engine/text/quote";
import { inEmptyFolder } from "../../runtime/doctor/trial-run";

/** One answer, with no tools, no transcript, and none of the user's hooks, plugins or instruction files. */
const FLAGS = ["-p", "--output-format", "json", "--no-session-persistence", "--safe-mode", "--tools", ""];
const TIMEOUT_MS = 5 * 60_000;

/** Puts a prompt to the user's own Claude Code, with its sign-in, and its default model unless one is named. */
export async function askClaudeCode(client: string, prompt: string, model?: string): Promise<string> {
  const flags = model === undefined ? FLAGS : [`--model=${model}`, ...FLAGS];
  const run = await inEmptyFolder((cwd) =>
    execa(client, flags, { cwd, input: prompt, timeout: TIMEOUT_MS, reject: false }),
  );
  if (run.code === "ENOENT") throw new InputError(`There is no program ${quote(client)}.`);
  const printed = parseJsonOrUndefined(run.stdout);
  const answer = isJsonObject(printed) && typeof printed.result === "string" ? printed.result : undefined;
  if (!run.failed && answer !== undefined) return answer;
  const cause = run.timedOut
    ? "it took more than five minutes"
    : quote(answer ?? (run.stderr || run.stdout || `exit code ${run.exitCode}`));
  throw new InputError(`Claude Code gave no answer: ${cause}.`);
}
