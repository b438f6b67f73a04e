// Runs the project's own copy of Claude Code in a scratch home, with a dummy key and a scripted model.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, onTestFinished } from "vitest";
import { execute, Scratch } from "./scratch";
import { type Model, type Request, type Script, startModel, textOf } from "./scripted-model";
import { until } from "./wait";

const DUMMY_KEY = "sk-ant-dummy-key-for-a-scripted-model";
// Other modes put a classifier model in front of tool calls.
const MANUAL = ["--permission-mode", "manual"];

// With any managed settings, as on a team account, the client keeps some events from a person's mod.
export const POLICY = ["--managed-settings", '{"permissions":{"deny":["WebSearch"]}}'];

/** The ways in which the client reaches Copydesk. On Windows the mod uses pipes. */
export type Route = "mod" | "mod under a policy" | "mod over pipes" | "bridge";
export const MOD_ROUTES = ["mod", "mod under a policy"] as const;
export const ROUTES = [...MOD_ROUTES, "bridge"] as const;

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
  /** Given to every run of the client. */
  flags: string[] = [];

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

  static async connected(rules: object | undefined, script: Script, route: Route = "mod") {
    // Unless a test asks for the briefing, a rule's words reach the model only through a reply or a redraft.
    const box = new Scratch(rules && { brief: false, ...rules });
    expect(await box.copydesk(route === "bridge" ? ["connect", "--bridge"] : ["connect"])).toMatchObject({
      code: 0,
    });
    const claude = await ClaudeCode.in(box, script);
    if (route === "mod under a policy") claude.flags = POLICY;
    if (route === "mod over pipes") claude.env.OS = "Windows_NT";
    return claude;
  }

  run(args: string[], input = "") {
    const [program = "", ...rest] = [...this.wrapper, inject("client"), ...this.flags, ...args];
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
        ...this.flags,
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
        // An Enter in the same burst would count as pasted text.
        const end = text.trimEnd().split(/\s/).at(-1) ?? "";
        await until(async () => promptBox(await screen()).includes(end.slice(-10)));
        await terminal.press("Enter");
      },
      /** Types a slash command that the mod answers, once the client has loaded the mod and lists it. */
      async command(line: string) {
        const [name = "", ...args] = line.split(" ");
        await terminal.type(name);
        await terminal.shows(/Show, explain, pause/);
        await (args.length > 0 ? terminal.submit(` ${args.join(" ")}`) : terminal.press("Enter"));
      },
      /** Gives a way to read all that the client draws from now on, also what it draws over. */
      async record() {
        const file = join(socket, "..", "drawn");
        await tmux(["pipe-pane", `cat > '${file}'`]);
        return () => (existsSync(file) ? readFileSync(file, "utf8") : "");
      },
      /** A new dialog ignores keys for a moment, so the key is pressed again while the screen stays as it was. */
      async answers(key: string, next: RegExp) {
        const dialog = /Enter to select|Do you want to proceed/i;
        await until(async () => {
          await terminal.press(key);
          return until(async () => !dialog.test(await screen()), undefined, 2000).catch(() => false);
        });
        return terminal.shows(next);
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

/** What lies between the last two horizontal lines of a screen. */
const promptBox = (screen: string) => screen.split(/^─{20,}.*$/m).at(-2) ?? "";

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
