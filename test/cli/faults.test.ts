// One fault never switches a rule off, and never changes another entry's verdict.
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { KEY } from "../support/fake-secrets";
import { HOUSE, KEYS, rules } from "../support/rules";
import { execute, Scratch } from "../support/scratch";

const reply = (response_text: string, more = {}) => ({
  hook_event_name: "PreResponse",
  response_text,
  ...more,
});
const call = (tool_name: string, tool_input: object) => ({
  hook_event_name: "PreToolUse",
  tool_name,
  tool_input,
});

test.each(["", " \r\n", "\uFEFF", "\0\0\0\0"])(
  "a rule file that holds %j, as during a save, keeps its last good rules",
  async (text) => {
    const box = new Scratch(rules(KEYS));
    await box.check(KEY);
    box.setRules(text);
    expect([(await box.check(KEY)).text, (await box.check(KEY)).text]).toEqual(["[REDACTED]", "[REDACTED]"]);
    box.setRules("{}");
    expect((await box.check(KEY)).text).toBe(KEY);
  },
);

test("a path pattern that is only a negation is a mistake, and a gate still holds", async () => {
  const box = new Scratch({
    nudges: [
      { id: "notes", pattern: "gate", when: { tool: "Write", matches: "notes" }, message: "Not that file." },
    ],
    rules: [{ ...HOUSE, on: ["file"], paths: ["!"] }],
  });
  expect(await box.hook(call("Write", { file_path: "notes.md", content: "Text." }))).toMatchObject({
    hookSpecificOutput: { permissionDecision: "deny", permissionDecisionReason: "Not that file." },
  });
  expect((await box.copydesk(["check"], "Text.")).stderr).toContain('"!"');
});

test("an inject waits for the first call that is not stopped", async () => {
  const box = new Scratch({
    nudges: [
      { id: "gate", pattern: "gate", when: { runs: "git push" }, message: "No." },
      { id: "tip", pattern: "inject", event: "PreToolUse", message: "Tip." },
    ],
  });
  const contextOf = async (command: string) =>
    (await box.hook(call("Bash", { command })))?.hookSpecificOutput.additionalContext;
  expect([await contextOf("git push"), await contextOf("ls"), await contextOf("ls")]).toEqual([
    undefined,
    "Tip.",
    undefined,
  ]);
});

test("while one project's slow rules run, the host answers another session", async () => {
  const box = new Scratch(rules(KEYS));
  const slow = Array.from({ length: 30 }, (_, i) => ({ id: `s${i}`, check: "regex", pattern: "(a|aa)+$" }));
  box.write(".claude/copydesk.json", rules(...slow));
  await box.copydesk(["trust"]);
  await box.copydesk(["host", "--detach"]);

  const order: string[] = [];
  const held = box.hook(reply(`${"a".repeat(60)}!`)).then(() => order.push("slow"));
  for (let i = 0; i < 3; i++) {
    const answer = await box.hook(reply(KEY, { cwd: box.home, session_id: "s2" }));
    order.push(answer.hookSpecificOutput.modifiedResponse);
  }
  await held;
  expect(order).toEqual(["[REDACTED]", "[REDACTED]", "[REDACTED]", "slow"]);
});

test("a host that was suspended in the middle of a review still applies the rule", async () => {
  const box = new Scratch({ use: ["secrets", "uk-spelling"] });
  await box.copydesk(["host", "--detach"]);
  const [{ pid = 0 } = {}] = box.hosts();
  const answer = box.hook(reply(`${"The color of it is plain.\n\n".repeat(8000)}${KEY}`));
  // The host gets a few milliseconds in every second, as on a machine that is busy or wakes from sleep.
  await execute(
    "sh",
    ["-c", `for i in 1 2 3; do sleep 0.15; kill -STOP ${pid}; sleep 1.2; kill -CONT ${pid}; done`],
    {},
  );
  const { hookSpecificOutput, systemMessage } = await answer;
  const { modifiedResponse } = hookSpecificOutput;
  expect(systemMessage).toBeUndefined();
  expect([modifiedResponse.includes("color"), modifiedResponse.slice(-10)]).toEqual([false, "[REDACTED]"]);
});

test("four projects that are connected at once are all disconnected", async () => {
  const box = new Scratch();
  const folders = ["a", "b", "c", "d"].map((name) => join(box.root, name));
  for (const folder of folders) mkdirSync(folder);
  await Promise.all(folders.map((cwd) => box.copydesk(["connect", "--project", "--bridge"], "", { cwd })));
  expect(JSON.parse(box.read(join(box.config, "copydesk", "projects.json"))).bridge.sort()).toEqual(folders);
  await box.copydesk(["disconnect"]);
  expect(folders.filter((folder) => existsSync(join(folder, ".claude", "settings.json")))).toEqual([]);
});

test(
  "a command that outlasts the bridge's wait for a silent host runs once",
  { timeout: 120_000 },
  async () => {
    const nudge = {
      id: "long",
      pattern: "relay",
      message: "{output}",
      run: "echo ran >> runs; sleep 47; echo Finished.",
      timeout: 60,
    };
    const box = new Scratch({ nudges: [nudge] });
    await box.copydesk(["host", "--detach"]);
    const answer = await box.hook({ hook_event_name: "UserPromptSubmit", prompt: "Go." });
    expect([answer.systemMessage, box.read("runs")]).toEqual(["Finished.", "ran\n"]);
  },
);

test("with Node gone, the bridge says so once a session, in words", async () => {
  const box = new Scratch(rules(KEYS));
  await box.copydesk(["connect", "--bridge"]);
  const launcher = join(box.config, "copydesk", "bin", "copydesk");
  box.write(launcher, box.read(launcher).replace(process.execPath, "/gone").replace("-v node", "-v gone"));
  const run = (hook_event_name: string, session_id: string) =>
    execute(launcher, ["hook"], { env: box.env }, JSON.stringify({ session_id, hook_event_name }));
  const quiet = { code: 0, stdout: "", stderr: "" };
  const told = {
    ...quiet,
    stdout: expect.stringMatching(/^\{"systemMessage":"Copydesk: Your rules are not being applied/),
  };
  expect([
    await run("PreToolUse", "a"),
    await run("UserPromptSubmit", "a"),
    await run("UserPromptSubmit", "a"),
    await run("UserPromptSubmit", "b"),
  ]).toEqual([quiet, told, quiet, told]);
});

test("the launcher runs the AppImage itself once the image's files are gone", async () => {
  const box = new Scratch(rules(KEYS));
  const image = join(box.bin, "Editor.AppImage");
  box.setProgram("Editor.AppImage", `exec ${process.execPath} "$@"`);
  await box.copydesk(["connect", "--bridge"], "", {
    env: { APPIMAGE: image, APPDIR: join(process.execPath, "..") },
  });
  const launcher = join(box.config, "copydesk", "bin", "copydesk");
  box.write(launcher, box.read(launcher).replace(process.execPath, "/gone").replace("-v node", "-v gone"));
  expect((await execute(launcher, ["check"], { env: box.env }, KEY)).stdout).toBe("[REDACTED]");
});

test("a commit rule that fails closed covers the pull-request tools of MCP servers", async () => {
  const box = new Scratch(
    rules({ id: "slow", check: "regex", pattern: "(a|aa)+$", on: ["commit"], onError: "block" }),
  );
  const answer = await box.hook(
    call("mcp__github__create_pull_request", { title: "T", body: `${"a".repeat(60)}!` }),
  );
  expect(answer.hookSpecificOutput.permissionDecision).toBe("deny");
});

test("the bridge masks the data of a tool's result", async () => {
  const box = new Scratch({ use: ["secrets"] });
  const event = {
    ...call("mcp__vault__read", {}),
    hook_event_name: "PostToolUse",
    tool_response: { data: `KEY=${KEY}` },
  };
  expect(JSON.stringify(await box.hook(event))).toContain('{"data":"KEY=[REDACTED]"}');
});
