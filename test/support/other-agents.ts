// Runs the real Codex, Copilot CLI, Gemini CLI and opencode, each with a scratch home and a scripted model.
import { join } from "node:path";
import { expect } from "vitest";
import { shellWord } from "../../src/runtime/install/launcher";
import { COPILOT_CACHE, PROGRAMS } from "./agent-programs";
import { type Call, startOtherModel, type Step } from "./other-models";
import { execute, Scratch } from "./scratch";

export type AgentName = keyof typeof PROGRAMS;
export const AGENT_NAMES = Object.keys(PROGRAMS) as AgentName[];

/** The calls that an agent's own model would make. */
export interface Tools {
  shell(command: string): Call;
  write(path: string, content: string): Call;
  edit(path: string, line: string, newLine: string): Call;
}

/** The least that points an agent at the model, and how to give it one prompt. */
interface Setup {
  files(url: string): Record<string, string | object>;
  env(url: string): Record<string, string>;
  args(prompt: string, resumes: boolean): string[];
  tools: Tools;
}

export const patchOf = (...lines: string[]) => ["*** Begin Patch", ...lines, "*** End Patch", ""].join("\n");

const SETUPS: Record<AgentName, Setup> = {
  codex: {
    // It offers apply_patch only to a model whose name it knows.
    files: (url) => ({
      ".codex/config.toml": `model = "gpt-5.5"\nmodel_provider = "local"\nsandbox_mode = "danger-full-access"\n[features]\nplugins = false\n[analytics]\nenabled = false\n[model_providers.local]\nname = "local"\nbase_url = "${url}/v1"\nwire_api = "responses"\n`,
    }),
    env: () => ({}),
    // The flag stands for a person's approval in /hooks.
    args: (prompt, resumes) => [
      "exec",
      "--skip-git-repo-check",
      "--dangerously-bypass-hook-trust",
      ...(resumes ? ["resume", "--last"] : []),
      prompt,
    ],
    tools: {
      shell: (cmd) => ({ tool: "exec_command", input: { cmd, yield_time_ms: 30_000 } }),
      write: (path, content) => ({
        tool: "apply_patch",
        input: patchOf(`*** Add File: ${path}`, content.replace(/^/gm, "+")),
      }),
      edit: (path, line, newLine) => ({
        tool: "apply_patch",
        input: patchOf(`*** Update File: ${path}`, "@@", `-${line}`, `+${newLine}`),
      }),
    },
  },
  copilot: {
    files: () => ({}),
    env: (url) => ({
      COPILOT_OFFLINE: "true",
      COPILOT_AUTO_UPDATE: "false",
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_MODEL: "scripted",
      XDG_CACHE_HOME: COPILOT_CACHE,
    }),
    args: (prompt, resumes) => ["--allow-all-tools", ...(resumes ? ["--continue"] : []), "-p", prompt],
    tools: {
      shell: (command) => ({ tool: "bash", input: { command, description: "Run it" } }),
      write: (path, file_text) => ({ tool: "create", input: { path, file_text } }),
      edit: (path, old_str, new_str) => ({ tool: "edit", input: { path, old_str, new_str } }),
    },
  },
  gemini: {
    files: () => ({
      ".gemini/settings.json": `{\n  // Signs in with a key.\n  "security": { "auth": { "selectedType": "gemini-api-key" } },\n  "privacy": { "usageStatisticsEnabled": false }\n}\n`,
    }),
    env: (url) => ({
      GEMINI_API_KEY: "dummy",
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_CLI_TRUST_WORKSPACE: "true",
    }),
    args: (prompt, resumes) => [
      "--model",
      "gemini-2.5-flash",
      "--yolo",
      ...(resumes ? ["--resume", "latest"] : []),
      "-p",
      prompt,
    ],
    tools: {
      shell: (command) => ({ tool: "run_shell_command", input: { command } }),
      write: (file_path, content) => ({ tool: "write_file", input: { file_path, content } }),
      edit: (file_path, old_string, new_string) => ({
        tool: "replace",
        input: { file_path, old_string, new_string, instruction: "Edit it" },
      }),
    },
  },
  opencode: {
    files: (url) => ({
      ".config/opencode/opencode.json": {
        model: "local/scripted",
        provider: {
          local: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: `${url}/v1` },
            models: { scripted: {}, "gpt-5": {} },
          },
        },
      },
      // With a plugin present, it would first install this package from npm.
      ".config/opencode/package-lock.json": {
        packages: { "": { dependencies: { "@opencode-ai/plugin": "*" } } },
      },
      ".config/opencode/node_modules/.keep": "",
    }),
    env: () => ({
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
      OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
    }),
    args: (prompt, resumes) => ["run", ...(resumes ? ["--continue"] : []), prompt],
    tools: {
      shell: (command) => ({ tool: "bash", input: { command, description: "Run it" } }),
      write: (filePath, content) => ({ tool: "write", input: { filePath, content } }),
      edit: (filePath, oldString, newString) => ({ tool: "edit", input: { filePath, oldString, newString } }),
    },
  },
};

export type Script = (tools: Tools, box: Scratch) => Step[];

/** An agent on the PATH of a scratch home, connected to Copydesk. Unless the rules ask for it, there is no briefing. */
export async function connectedAgent(name: AgentName, rules: object, script: Script) {
  const { files, env, args, tools } = SETUPS[name];
  // The space is for the quoting of the hooks' lines.
  const box = new Scratch({ brief: false, ...rules }, "my home");
  const model = await startOtherModel(script(tools, box));
  for (const [path, contents] of Object.entries(files(model.url))) box.write(join(box.home, path), contents);
  Object.assign(box.env, env(model.url), { SHELL: "/bin/bash", PWD: box.project });
  box.setProgram(name, `exec ${PROGRAMS[name].map(shellWord).join(" ")} "$@"`);
  expect(await box.copydesk(["connect", "--agent", name])).toMatchObject({ code: 0 });

  const run = (...words: string[]) =>
    execute(join(box.bin, name), words, { cwd: box.project, env: box.env, timeout: 170_000 });
  let prompts = 0;
  return {
    box,
    model,
    run,
    /** Each prompt after the first resumes the session. It gives all that the agent printed. */
    async print(prompt: string) {
      const { stdout, stderr } = await run(...args(prompt, prompts++ > 0));
      return stdout + stderr;
    },
    /** The last request that the model got. */
    context: () => JSON.stringify(model.steps().at(-1)),
  };
}
