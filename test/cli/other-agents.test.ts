// What needs no agent: their settings files, and single payloads. test/agents has the rest.
import { existsSync, lstatSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { KEY } from "../support/fake-secrets";
import { HOUSE, KEYS, rules } from "../support/rules";
import { Scratch } from "../support/scratch";

const FILES = {
  codex: ".codex/hooks.json",
  copilot: ".copilot/hooks/copydesk.json",
  gemini: ".gemini/settings.json",
  opencode: ".config/opencode/plugins/copydesk.js",
};
type Name = keyof typeof FILES;
const NAMES = Object.keys(FILES) as Name[];

const THEIRS =
  '{ "hooks": { "SessionStart": [{ "hooks": [{ "type": "command", "command": "their-hook" }] }] } }';

function machine(name: Name, file: object = rules(HOUSE)) {
  const box = new Scratch(file);
  box.env.GEMINI_CLI_TRUST_WORKSPACE = "true";
  // Whatever this machine has installed, none of these names reaches it.
  for (const each of NAMES) box.setProgram(each, "exit 127");
  const path = join(box.home, FILES[name]);
  return {
    box,
    path,
    text: () => (existsSync(path) ? box.read(path) : undefined),
    connect: () => box.copydesk(["connect", "--agent", name]),
    doctor: async (...flags: string[]) =>
      JSON.parse((await box.copydesk(["doctor", "--json", ...flags])).stdout),
    async hook(payload: object) {
      const input = JSON.stringify({ session_id: "s", cwd: box.project, ...payload });
      const { stdout, stderr } = await box.copydesk(["hook", "--agent", name], input);
      expect(stderr).toBe("");
      return JSON.parse(stdout || "{}");
    },
  };
}

describe.each(NAMES)("%s", (name) => {
  test("a user with no Claude Code connects it, passes doctor, and disconnects it", async () => {
    const { box, text, connect, doctor } = machine(name, rules({ ...HOUSE, on: ["file"] }));
    expect((await connect()).code).toBe(0);
    expect(await doctor()).toMatchObject({
      routes: [name],
      problems: [],
      rules: [{ reach: { level: "full" } }],
    });
    expect((await box.copydesk(["disconnect", "--agent", name])).stdout).toContain("Removed the hooks of");
    expect([text(), existsSync(join(box.config, "copydesk", "runtime"))]).toEqual([undefined, false]);
  });

  test("doctor notices a hook that was changed, and fixes it through a link", async () => {
    const { box, path, text, connect, doctor } = machine(name);
    const target = box.write("dotfiles/file", "");
    mkdirSync(dirname(path), { recursive: true });
    symlinkSync(target, path);
    await connect();
    const connected = text() ?? "";
    box.write(target, connected.replace("--config-dir", "--other"));
    expect((await doctor()).problems).toMatchObject([{ code: "partial-hooks", file: path }]);
    expect((await doctor("--fix")).problems).toEqual([]);
    expect([lstatSync(path).isSymbolicLink(), text()]).toEqual([true, connected]);
  });
});

test.each([
  ["codex", "other hooks", THEIRS],
  ["codex", "tabs and CRLF", '{\r\n\t"hooks": {}\r\n}\r\n'],
  ["gemini", "comments and other hooks", `// Mine.\n${THEIRS.replace("{ ", "{ /* Theirs. */ ")}\n`],
] as const)("%s's settings with %s are kept, and come back byte for byte", async (name, _, before) => {
  const { box, path, text, connect } = machine(name);
  box.write(path, before);
  await connect();
  const connected = text();
  expect(connected).toContain(`hook --agent ${name}`);
  for (const kept of before.match(/their-hook|Mine|Theirs/g) ?? []) expect(connected).toContain(kept);
  await connect();
  expect(text()).toBe(connected);
  await box.copydesk(["disconnect"]);
  expect(text()).toBe(before);
});

test.each([
  ["codex", "{ // note\n}", "hooks.json:1:3: This file cannot hold comments"],
  ["codex", '{"hooks":[]}', '"hooks" must be an object of lists'],
  ["codex", "\ufeff{}", "byte order mark"],
  ["gemini", "\ufeff{}", "byte order mark"],
  ["gemini", '{ // note\n  "a": 1,\n}', "settings.json:3:1:"],
  ["copilot", THEIRS, "is not Copydesk's"],
  ["opencode", "export const Mine = () => ({});", "is not Copydesk's"],
] as const)("%s's file of %j is refused and left as it is", async (name, before, cause) => {
  const { box, path, text, connect } = machine(name);
  box.write(path, before);
  expect(await connect()).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  expect((await box.copydesk(["disconnect"])).code).toBe(0);
  expect([text(), existsSync(join(box.config, "copydesk"))]).toEqual([before, false]);
});

test("settings that broke after connecting are reported, and keep no other agent connected", async () => {
  const { box, path, text, connect, doctor } = machine("codex");
  await connect();
  await box.copydesk(["connect", "--agent", "opencode"]);
  box.write(path, `${text()},`);
  expect((await doctor()).problems).toMatchObject([{ code: "bad-settings", file: path }]);
  expect(await box.copydesk(["disconnect"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(path),
  });
  expect(existsSync(join(box.home, FILES.opencode))).toBe(false);
});

test("disconnecting one agent leaves the others, and doctor gives the limits of each", async () => {
  const { box, connect, doctor } = machine("codex");
  expect((await box.copydesk(["connect", "--bridge"])).stdout).toContain('"copydesk connect --agent codex"');
  expect((await connect()).stdout).toContain("type /hooks");
  expect((await box.copydesk(["doctor"])).stdout).toContain(
    "Limits in Codex:\n  house: Replies: Codex cannot fix them.",
  );
  await box.copydesk(["disconnect", "--agent", "claude"]);
  expect(await doctor()).toMatchObject({ routes: ["codex"], problems: [] });
  expect((await box.copydesk(["connect", "--agent", "codex", "--project"])).code).toBe(2);
});

test("doctor names the settings that switch hooks off, and a folder that Gemini CLI does not trust", async () => {
  const { box, path, connect, doctor } = machine("gemini");
  delete box.env.GEMINI_CLI_TRUST_WORKSPACE;
  box.write(path, { hooksConfig: { disabled: ["copydesk"] } });
  box.write(join(box.home, ".copilot/settings.json"), { disableAllHooks: true });
  await connect();
  await box.copydesk(["connect", "--agent", "copilot"]);
  const codes = async () => (await doctor()).problems.map(({ code }: { code: string }) => code);
  expect(await codes()).toEqual(["hooks-off", "hooks-off", "folder-untrusted"]);
  box.write(join(box.home, ".gemini/trustedFolders.json"), { [box.root]: "TRUST_FOLDER" });
  rmSync(join(box.home, ".copilot/settings.json"));
  expect(await codes()).toEqual(["hooks-off"]);
});

test("a fix that cannot be made is told once a session, and a secret each time", async () => {
  const { hook } = machine("codex", rules(HOUSE, KEYS));
  const stop = (text: string) => hook({ hook_event_name: "Stop", last_assistant_message: text });
  expect(await stop("We utilize it.")).toEqual({
    systemMessage: expect.stringMatching(/house.*does not let a reply be fixed/),
  });
  expect(await stop("We utilize it.")).toEqual({});
  for (const text of [`Use ${KEY}.`, `Or ${KEY}.`])
    expect(await stop(text)).toEqual({ systemMessage: expect.stringMatching(/^(?!.*sk-ant).*keys/) });
});

test("a spelling is redrafted if its rule says so", async () => {
  const { hook } = machine("codex", rules({ ...HOUSE, action: "redraft" }));
  expect(await hook({ hook_event_name: "Stop", last_assistant_message: "We utilize it." })).toMatchObject({
    decision: "block",
    reason: expect.stringContaining("utilize"),
  });
});

test("a yes opens a gate for all of one patch, and for nothing else", async () => {
  const gate = {
    id: "docs",
    pattern: "gate",
    decision: "ask",
    when: { writes: "docs/**" },
    message: "Docs.",
  };
  const { hook } = machine("codex", { nudges: [gate] });
  const isDenied = async (tool_use_id: string, ...paths: string[]) => {
    const command = paths.map((path) => `*** Delete File: ${path}\n`).join("");
    const answer = await hook({
      hook_event_name: "PreToolUse",
      tool_name: "apply_patch",
      tool_use_id,
      tool_input: { command },
    });
    return answer.decision === "block";
  };
  const say = (prompt: string) => hook({ hook_event_name: "UserPromptSubmit", prompt });
  await say("yes");
  expect(await isDenied("1", "docs/a.md", "docs/b.md")).toBe(true);
  expect(await isDenied("2", "docs/a.md", "docs/b.md")).toBe(true);
  await say("yes");
  expect(await isDenied("3", "docs/a.md", "docs/c.md")).toBe(true);
  expect(await isDenied("4", "docs/a.md", "docs/b.md")).toBe(false);
  expect(await isDenied("5", "docs/a.md", "docs/b.md")).toBe(true);
});

test("a command that runs outside the project is still under the project's rules", async () => {
  const { box, hook } = machine("codex");
  box.write(".claude/copydesk.json", { use: ["safe-shell"] });
  const call = {
    hook_event_name: "PreToolUse",
    tool_name: "Bash",
    tool_input: { command: "git push --force" },
  };
  expect(await hook({ ...call, cwd: box.bin })).toMatchObject({ decision: "block" });
});

test("the user is told of a payload in an unknown form", async () => {
  const { hook } = machine("gemini");
  expect(await hook({ hook_event_name: "BeforeTool", tool: "renamed" })).toEqual({
    systemMessage: expect.stringContaining("Your rules were not applied to BeforeTool"),
  });
});
