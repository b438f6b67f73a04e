import { execFile } from "node:child_process";
import { LARGEST_EVENT } from "../../../runtime/protocol/messages";
import type { PluginAnswer, PluginEvents } from "../messages";
import type { PluginInput } from "./api";

const TIMEOUT_MS = 60_000;

/** Whose event it is. A subagent has a session of its own, and its steps count for the one that started it. */
export interface Sender {
  readonly session_id: string;
  readonly agent_id?: string;
}

/** Runs `copydesk hook` for an event, and shows the user what it has to say. */
export class Link {
  private hasToldOfFailure = false;

  constructor(
    private readonly opencode: PluginInput,
    private readonly command: readonly string[],
  ) {}

  /** It never rejects, since that would stop the session. */
  async send<Name extends keyof PluginEvents>(
    name: Name,
    sender: Sender,
    keys: PluginEvents[Name],
  ): Promise<PluginAnswer> {
    try {
      const payload = { hook_event_name: name, ...sender, cwd: this.opencode.directory, ...keys };
      const answer = JSON.parse((await this.run(JSON.stringify(payload))) || "{}") as PluginAnswer;
      if (answer.systemMessage) await this.show(answer.systemMessage);
      return answer;
    } catch {
      if (!this.hasToldOfFailure)
        await this.show(
          'Copydesk: Your rules are not being applied, because its command failed. Run "copydesk doctor".',
        );
      this.hasToldOfFailure = true;
      return {};
    }
  }

  async show(message: string): Promise<void> {
    if (isOneShot()) console.error(message);
    await this.opencode.client.tui
      .showToast({ body: { message, variant: "warning" } })
      .catch(() => undefined);
  }

  private run(input: string): Promise<string> {
    const [file = "", ...args] = this.command;
    const options = { timeout: TIMEOUT_MS, maxBuffer: 2 * LARGEST_EVENT, windowsHide: true };
    return new Promise((resolve, reject) => {
      const child = execFile(file, args, options, (error: Error | null, stdout) =>
        error ? reject(error) : resolve(stdout),
      );
      child.stdin?.on("error", () => undefined).end(input);
    });
  }
}

/** `opencode run` shows no toast, and exits as soon as the session is idle. */
export function isOneShot(): boolean {
  return process.argv.slice(2).includes("run");
}
