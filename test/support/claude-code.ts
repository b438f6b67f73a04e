// Runs the project's own copy of Claude Code in a scratch home, with a dummy key and a scripted model.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, onTestFinished } from "vitest";
import { execute, Scratch } from "./scratch";
import { type Model, type Request, type Script, startModel, textOf } from "./scripted-model";
import { sleep, until } from "./wait";

const DUMMY_KEY = "sk-ant-dummy-key-for-a-scripted-model";
// Other modes put a classifier model in front of tool calls.
const MANUAL = ["--permission-mode", "manual"];

export const STREAM_JSON = ["--output-format", "stream-json", "--verbose", "--include-partial-messages"];

export const READ_NOTE = { tool: "Read", input: { file_path: "note.txt" } };
export const DELEGATE = {
  tool: "Agent",
  input: {
    description: "Look",
    prompt: "SUBTASK",
    subagent_type: "general-purpose",
    run_in_background: false,
  },
};
export const isSubagent = ({ messages }: Request) => textOf(messages[0]?.content).includes("SUBTASK");
export const isFirstStep = ({ messages }: Request) => messages.every(({ role }) => role !== "assistant");
export const isRedraft = ({ latest }: Request) => latest.includes("<draft>");

export class ClaudeCode {
  readonly env: Record<string, string>;
  cwd?: string;
  /** A command that the client is started through. */
  wrapper: string[] = [];

  private constructor(
    readonly box: Scratch,
    readonly model: Model,
  ) {
    this.env = {
      ...box.env,
      SHELL: "/bin/bash",
      TERM: "xterm-256color",
      ANTHROPIC_API_KEY: DUMMY_KEY,
      ANTHROPIC_BASE_URL: model.url,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    };
    box.write("note.txt", "Ship on Friday.\n");
    // Answers the first-run dialogs.
    box.write(join(box.config, ".claude.json"), {
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: [DUMMY_KEY.slice(-20)], rejected: [] },
      projects: { [box.project]: { hasTrustDialogAccepted: true } },
    });
  }

  static async in(box: Scratch, script: Script) {
    return new ClaudeCode(box, await startModel(script));
  }

  static async connected(rules: object | undefined, script: Script, route: "mod" | "bridge" = "mod") {
    // Unless a test asks for the briefing, a rule's words reach the model only through a reply or a redraft.
    const box = new Scratch(rules && { brief: false, ...rules });
    expect(await box.copydesk(route === "mod" ? ["connect"] : ["connect", "--bridge"])).toMatchObject({
      code: 0,
    });
    return ClaudeCode.in(box, script);
  }

  run(args: string[], input = "") {
    const [program = "", ...rest] = [...this.wrapper, inject("client"), ...args];
    return execute(program, rest, { cwd: this.cwd ?? this.box.project, env: this.env }, input);
  }

  /** `claude -p`, giving what it printed. */
  async print(prompt: string, ...args: string[]) {
    return (await this.run(["-p", ...MANUAL, ...args], prompt)).stdout;
  }

  /** Every transcript of the project, those of subagents included. */
  transcript() {
    const folder = join(this.box.config, "projects");
    const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
    return names
      .filter((name) => name.endsWith(".jsonl"))
      .map((name) => this.box.read(join(folder, name)))
      .join("");
  }

  /** The conversation as the model last saw it. */
  context() {
    return JSON.stringify(this.model.steps().at(-1)?.messages);
  }

  /** The interactive client, in tmux. */
  async terminal(...args: string[]) {
    const socket = join(this.box.root, "tmux");
    const tmux = async (command: string[], input = "") => {
      const env = { PATH: "/usr/bin:/bin", LANG: "C.UTF-8" };
      return (
        await execute(inject("tmux"), ["-u", "-S", socket, "-f", "/dev/null", ...command], { env }, input)
      ).stdout;
    };
    const variables = Object.entries(this.env).map(([name, value]) => `${name}=${value}`);
    const window = [
      "new-session",
      "-d",
      "-P",
      "-F",
      "#{pane_pid}",
      "-x",
      "140",
      "-y",
      "50",
      "-c",
      this.box.project,
    ];
    const pid = Number(
      await tmux([
        ...window,
        "env",
        "-i",
        ...variables,
        ...this.wrapper,
        inject("client"),
        ...MANUAL,
        ...args,
      ]),
    );

    const screen = (...flags: string[]) => tmux(["capture-pane", "-p", "-J", "-S", "-", ...flags]);
    const terminal = {
      screen,
      shows: (pattern: RegExp) => until(() => screen(), pattern),
      press: (...keys: string[]) => tmux(["send-keys", ...keys]),
      async type(text: string) {
        await tmux(["load-buffer", "-"], text);
        await tmux(["paste-buffer", "-d"]);
      },
      async submit(text: string) {
        await terminal.type(text);
        await sleep(400); // An Enter in the same burst would count as pasted text.
        await terminal.press("Enter");
      },
      /** Waits for the client to exit, so that the transcript is complete. */
      async close() {
        await tmux(["kill-server"]);
        await until(() => !isRunning(pid), undefined, 10_000).catch(() => process.kill(pid, "SIGKILL"));
      },
    };
    onTestFinished(terminal.close);
    await terminal.shows(/^❯/m);
    return terminal;
  }
}

export function isRunning(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Asserts that every place holds `wanted` and none of `unwanted`. */
export function expectOnly(places: Record<string, string>, wanted: string, ...unwanted: string[]) {
  for (const [name, text] of Object.entries(places)) {
    const around = (part: string) =>
      text.slice(Math.max(0, text.indexOf(part) - 200), text.indexOf(part) + 200);
    expect(text.includes(wanted), `${name} lacks ${wanted}. It ends: ${text.trimEnd().slice(-600)}`).toBe(
      true,
    );
    expect(unwanted.filter((each) => text.includes(each)).map(around), name).toEqual([]);
  }
}
