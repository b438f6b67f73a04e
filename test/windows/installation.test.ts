// The built command under Wine, with a Node and a home whose paths are not ASCII.
import { existsSync, rmSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launcherCommand } from "../../src/runtime/protocol/places";
import { KEY } from "../support/fake-secrets";
import { HOUSE, rules } from "../support/rules";
import { NODE, Wine } from "../support/wine";

let wine: Wine;
beforeAll(async () => void (wine = await Wine.start()));
afterAll(() => wine.stop());

let homes = 0;

async function connected(file: object, ...flags: string[]) {
  const home = `C:\\users\\Zoë O'Test (${homes++})`;
  const [config, project] = [`${home}\\.claude`, `${home}\\my project`];
  wine.write(`${config}\\copydesk.json`, file);
  wine.write(`${project}\\app\\.env`, `KEY=${KEY}\r\n`);
  const run = (args: string[], input = "") =>
    wine.run(args, { cwd: project, env: { CLAUDE_CONFIG_DIR: config }, input });
  const copydesk = (args: string[], input = "") => run([NODE, "C:\\copydesk\\copydesk.js", ...args], input);
  expect(await copydesk(["connect", ...flags])).toMatchObject({ code: 0, stderr: "" });

  /** Runs the line that `connect --bridge` wrote into the settings. */
  async function bridge(event: object) {
    const { command, args } = JSON.parse(wine.read(`${config}\\settings.json`)).hooks.PreToolUse[0].hooks[0];
    const { code, stdout, stderr } = await run(
      [command, ...args],
      JSON.stringify({ session_id: "s", cwd: project, ...event }),
    );
    expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
    return stdout ? JSON.parse(stdout) : undefined;
  }
  return { config, project, run, copydesk, bridge };
}

const reply = (response_text: string) => ({ hook_event_name: "PreResponse", response_text });
const call = (tool_name: string, tool_input: object) => ({
  hook_event_name: "PreToolUse",
  tool_name,
  tool_input,
});

test("the launcher finds a Node whose path is not ASCII, and passes text and exit codes through", async () => {
  const { config, run } = await connected(rules(HOUSE));
  expect(await run(launcherCommand(config, "check"), "We utilize é 日本.")).toMatchObject({
    code: 0,
    stdout: "We use é 日本.",
  });
  expect((await run(launcherCommand(config, "check", "--strict"), "We utilize it.")).code).toBe(1);
});

test("the mod's child answers over its standard streams", async () => {
  const { config, project, run } = await connected(rules(HOUSE));
  const request = {
    endpoint: "events",
    caller: { sessionId: "s", cwd: project },
    body: { events: [{ type: "subscribe" }], underPolicy: false },
  };
  const { stdout } = await run(
    launcherCommand(config, "host", "--stdio"),
    `${JSON.stringify({ id: 1, request })}\n`,
  );
  expect(JSON.parse(stdout).response?.answer.subscriptions.events, stdout).toContainEqual(
    expect.objectContaining({ type: "reply-stream" }),
  );
});

test("the bridge answers by itself, then through a host's named pipe, and disconnect removes it", async () => {
  const module = { type: "module", path: "count.cjs" };
  const { config, project, copydesk, bridge } = await connected(
    { hooks: { PreResponse: module } },
    "--bridge",
  );
  wine.write(
    `${project}\\count.cjs`,
    `let calls = 0; module.exports = () => ({ hookSpecificOutput: { permissionDecision: "modify", modifiedResponse: "call " + ++calls } });`,
  );
  const delivered = async () => (await bridge(reply("Old."))).hookSpecificOutput.modifiedResponse;
  expect([await delivered(), await delivered()]).toEqual(["call 1", "call 1"]);
  expect(JSON.parse((await copydesk(["host", "--detach"])).stdout).socket).toMatch(/^\\\\\.\\pipe\\/);
  expect([await delivered(), await delivered()]).toEqual(["call 1", "call 2"]);

  expect(await copydesk(["disconnect"])).toMatchObject({ code: 0, stderr: "" });
  expect(
    ["settings.json", "copydesk\\bin"].filter((name) => existsSync(wine.local(`${config}\\${name}`))),
  ).toEqual([]);
});

test("a command handler gets its event, and its answer counts", async () => {
  const { project, bridge } = await connected(
    { hooks: { PreResponse: { command: `"${NODE}" shout.cjs` } } },
    "--bridge",
  );
  wine.write(
    `${project}\\shout.cjs`,
    `const { response_text } = JSON.parse(require("fs").readFileSync(0, "utf8"));
    console.log(JSON.stringify({ hookSpecificOutput: { permissionDecision: "modify", modifiedResponse: response_text.toUpperCase() } }));`,
  );
  expect(await bridge(reply("é & 100%"))).toEqual({
    hookSpecificOutput: expect.objectContaining({ modifiedResponse: "É & 100%" }),
  });
});

test("gates and rules on files read Windows paths, in any case", async () => {
  const file = { ...rules({ ...HOUSE, on: ["file"], paths: ["docs/**"] }), use: ["safe-shell", "secrets"] };
  const { project, bridge } = await connected(file, "--bridge");
  const decisions = [];
  for (const event of [
    call("PowerShell", { command: `Remove-Item -Recurse -Force "${project.toUpperCase()}"` }),
    call("PowerShell", { command: "cd app; 'KEY=[REDACTED]' > .env" }),
    call("Write", { file_path: `${project}\\docs\\a.md`, content: "We utilize it." }),
    call("Write", { file_path: `${project}\\other\\a.md`, content: "We utilize it." }),
    call("PowerShell", { command: "Remove-Item -Recurse -Force .\\node_modules" }),
  ])
    decisions.push((await bridge(event))?.hookSpecificOutput.permissionDecision);
  expect(decisions).toEqual(["deny", "deny", "deny", undefined, undefined]);
});

test("a project's rule file is found from a subfolder, and trusted under any spelling of its path", async () => {
  const { project, copydesk, bridge } = await connected({}, "--bridge");
  wine.write(
    `${project}\\.claude\\copydesk.json`,
    `\uFEFF${JSON.stringify(rules(HOUSE), null, 2).replaceAll("\n", "\r\n")}`,
  );
  await copydesk(["trust"]);
  const cwd = `${project.replace("C:", "c:").replaceAll("\\", "/")}/app`;
  expect((await bridge({ ...reply("Utilize it."), cwd })).hookSpecificOutput.modifiedResponse).toBe(
    "Use it.",
  );
});

test("extends, trust and a monorepo's outer globs work with Windows paths", async () => {
  const { project, copydesk, bridge } = await connected({}, "--bridge");
  const gate = { id: "generated", pattern: "gate", when: { writes: "app/gen/**" }, message: "No." };
  wine.write(`${project}\\node_modules\\@acme\\policy\\copydesk.json`, {
    extends: [".\\words.json"],
    nudges: [gate],
  });
  wine.write(`${project}\\node_modules\\@acme\\policy\\words.json`, rules({ ...HOUSE, locked: true }));
  wine.write(`${project}\\.claude\\copydesk.json`, { extends: ["@acme/policy"] });
  wine.write(`${project}\\app\\.claude\\copydesk.json`, { use: ["no-emoji"] });
  expect(await copydesk(["trust"])).toMatchObject({ code: 0, stderr: "" });

  const cwd = `${project}\\app`;
  expect(await bridge({ ...reply("Utilize it 🎉"), cwd })).toEqual({
    hookSpecificOutput: expect.objectContaining({ modifiedResponse: "Use it" }),
  });
  const write = call("Write", { file_path: `${cwd}\\gen\\a.ts`, content: "" });
  expect((await bridge({ ...write, cwd })).hookSpecificOutput.permissionDecision).toBe("deny");
});

test("the lines for Codex and opencode run the hook, and do nothing once Copydesk is gone", async () => {
  const { config, project } = await connected(rules({ ...HOUSE, on: ["file"] }));
  const env = { CLAUDE_CONFIG_DIR: config, CODEX_HOME: `${config}\\codex`, XDG_CONFIG_HOME: config };
  for (const agent of ["codex", "opencode"])
    await wine.run([NODE, "C:\\copydesk\\copydesk.js", "connect", "--agent", agent], { env });
  const { command } = JSON.parse(wine.read(`${config}\\codex\\hooks.json`)).hooks.PreToolUse[0].hooks[0];
  // Node's `shell` hands the line to cmd.exe as it is.
  const inShell = `require("child_process").spawnSync(process.env.LINE, { shell: true, stdio: "inherit" })`;
  const patch = {
    cwd: project,
    ...call("apply_patch", { command: "*** Add File: docs\\é.md\n+We utilize it." }),
  };
  const codex = () =>
    wine.run([NODE, "-e", inShell], { cwd: project, env: { LINE: command }, input: JSON.stringify(patch) });
  expect(JSON.parse((await codex()).stdout)).toMatchObject({ decision: "block" });

  const plugin = JSON.parse(
    /COMMAND = (.*);/.exec(wine.read(`${config}\\opencode\\plugins\\copydesk.js`))?.[1] ?? "",
  );
  const args = { filePath: "é.md", content: "We utilize it." };
  const input = JSON.stringify({
    hook_event_name: "ToolCall",
    cwd: project,
    tool: "write",
    callID: "1",
    args,
  });
  expect((await wine.run(plugin, { input })).stdout).toContain("denial");

  rmSync(wine.local(`${config}\\copydesk`), { recursive: true });
  expect(await codex()).toMatchObject({ stdout: "", stderr: "" });
});
