import { chmodSync, existsSync, lstatSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DIST, ROOT } from "../../scripts/paths";
import { RELEASE } from "../../src/runtime/protocol/versions";
import { HOUSE, rules } from "../support/rules";
import { execute, Scratch } from "../support/scratch";

const THEIRS = { hooks: [{ type: "command", command: "their-hook" }] };
const BRIDGE = ["connect", "--bridge"];

test.each([
  ["no file", undefined],
  ["an empty file", ""],
  ["an empty object", "{}"],
  ["empty lists", '{"hooks":{"Stop":[]}}'],
  [
    "other hooks",
    JSON.stringify({ model: "opus", hooks: { Stop: [THEIRS], PreToolUse: [THEIRS] } }, null, 2),
  ],
  ["a mark, tabs and CRLF", '\ufeff{\r\n\t"model": "opus"\r\n}\r\n'],
])(
  "with %s, connecting twice changes nothing more, and disconnecting restores every byte",
  async (_, before) => {
    const box = new Scratch();
    const settings = () => (existsSync(box.settingsFile) ? box.read(box.settingsFile) : undefined);
    if (before !== undefined) box.write(box.settingsFile, before);
    expect((await box.copydesk(BRIDGE)).code).toBe(0);
    const connected = settings() ?? "";
    const { hooks } = JSON.parse(connected.replace("\ufeff", ""));
    for (const event of ["MessageDisplay", "Stop"])
      expect(hooks[event].at(-1).hooks[0].command).toMatch(/copydesk hook$/);
    expect(connected.match(/their-hook/g)).toEqual((before ?? "").match(/their-hook/g));
    await box.copydesk(BRIDGE);
    expect(settings()).toBe(connected);
    await box.copydesk(["disconnect"]);
    expect(settings()).toBe(before);
  },
);

test("what the user changes while connected survives disconnect", async () => {
  const box = new Scratch();
  await box.copydesk(BRIDGE);
  const settings = JSON.parse(box.read(box.settingsFile));
  settings.hooks.Stop[0].hooks.push(...THEIRS.hooks);
  box.write(box.settingsFile, { ...settings, model: "opus" });
  await box.copydesk(["disconnect"]);
  expect(JSON.parse(box.read(box.settingsFile))).toEqual({ hooks: { Stop: [THEIRS] }, model: "opus" });
});

test.each([
  ['{\n  "a": 1,\n}', "settings.json:3:1:"],
  ["{ // note\n}", "settings.json:1:3: This file cannot hold comments"],
  ['{"hooks":[]}', '"hooks" must be an object of lists'],
])("settings of %j are refused and left as they are", async (text, cause) => {
  const box = new Scratch();
  box.write(box.settingsFile, text);
  expect(await box.copydesk(BRIDGE)).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  expect([box.read(box.settingsFile), readdirSync(box.config)]).toEqual([text, ["settings.json"]]);
});

test("a link to the settings stays a link, and their mode is kept", async () => {
  const box = new Scratch();
  const target = box.write("dotfiles/settings.json", {});
  chmodSync(target, 0o640);
  symlinkSync(target, box.settingsFile);
  await box.copydesk(BRIDGE);
  expect([lstatSync(box.settingsFile).isSymbolicLink(), statSync(target).mode & 0o777]).toEqual([
    true,
    0o640,
  ]);
  expect(box.read(target)).toContain("copydesk hook");
});

test("the installed line works in a shell with no node on the PATH", async () => {
  const box = new Scratch(rules(HOUSE), "Jo O'Test (work) $x");
  await box.copydesk(BRIDGE);
  const { command } = JSON.parse(box.read(box.settingsFile)).hooks.MessageDisplay[0].hooks[0];
  const event = JSON.stringify({
    hook_event_name: "MessageDisplay",
    message: "Utilize it.",
    cwd: box.project,
  });
  const { stdout } = await execute(
    "/bin/sh",
    ["-c", command],
    { env: { ...box.env, PATH: "/nowhere" } },
    event,
  );
  expect(stdout).toContain("Use it.");
});

test("the mod leaves settings and other skills alone", async () => {
  const box = new Scratch(rules(HOUSE));
  box.write(join(box.config, "skills/mine/SKILL.md"), "Mine.");
  await box.copydesk(["connect"]);
  expect((await box.copydesk(["disconnect"])).stdout).toContain("Removed the mod.");
  expect(readdirSync(join(box.config, "skills"))).toEqual(["mine"]);
  expect([existsSync(box.settingsFile), existsSync(box.ruleFile)]).toEqual([false, true]);
});

test("a skill of the user's that is named copydesk is neither replaced nor removed", async () => {
  const box = new Scratch();
  const skill = box.write(join(box.config, "skills/copydesk/SKILL.md"), "Mine.");
  expect((await box.copydesk(["connect"])).code).toBe(2);
  await box.copydesk(["disconnect"]);
  expect(box.read(skill)).toBe("Mine.");
});

test("connect keeps a backup, and updates a hook that is outdated without losing its timeout", async () => {
  const box = new Scratch();
  const old = { type: "command", command: "/moved/copydesk/bin/copydesk hook", timeout: 9 };
  box.write(box.settingsFile, '{"model":"opus"}');
  await box.copydesk(BRIDGE);
  expect(box.read(join(box.config, "copydesk/settings.backup.json"))).toBe('{"model":"opus"}');
  box.write(box.settingsFile, { hooks: { Stop: [{ hooks: [old] }] } });
  await box.copydesk(BRIDGE);
  expect(JSON.parse(box.read(box.settingsFile)).hooks.Stop).toEqual([
    { hooks: [{ ...old, command: expect.stringContaining(`${box.config}/copydesk/bin/copydesk hook`) }] },
  ]);
});

test("a link to settings that do not exist yet stays a link", async () => {
  const box = new Scratch();
  symlinkSync(join(box.project, "settings.json"), box.settingsFile);
  await box.copydesk(BRIDGE);
  expect(box.read("settings.json")).toContain("copydesk hook");
  await box.copydesk(["disconnect"]);
  expect([lstatSync(box.settingsFile).isSymbolicLink(), readdirSync(box.project)]).toEqual([true, []]);
});

test.each([[["connect"]], [BRIDGE]])(
  "%j honours CLAUDE_CONFIG_DIR, and disconnect leaves nothing",
  async (args) => {
    const box = new Scratch();
    const env = { CLAUDE_CONFIG_DIR: join(box.root, "else where") };
    await box.copydesk(args, "", { env });
    expect([readdirSync(box.config), readdirSync(env.CLAUDE_CONFIG_DIR).length]).toEqual([[], 2]);
    await box.copydesk(["disconnect"], "", { env });
    expect(readdirSync(env.CLAUDE_CONFIG_DIR)).toEqual([]);
  },
);

test.each([[["connect"]], [BRIDGE]])("%j --project writes no private path into the project", async (args) => {
  const box = new Scratch();
  box.git("init");
  box.write("src/a.txt", "");
  box.git("add", ".");
  expect((await box.copydesk([...args, "--project"], "", { cwd: "src" })).code).toBe(0);
  box.git("add", ".");
  expect(box.git("diff", "--cached")).not.toContain(box.root);
  expect([existsSync(box.settingsFile), existsSync(join(box.project, ".claude"))]).toEqual([
    false,
    args === BRIDGE,
  ]);
  expect((await box.copydesk(["disconnect"], "", { cwd: box.root })).stdout).toContain("Removed the");
  expect(readdirSync(box.project)).toEqual([".git", "src"]);
});

test("disconnect --project leaves other projects connected, and --project refuses the home", async () => {
  const box = new Scratch(rules(HOUSE));
  const routesIn = async (cwd: string) =>
    JSON.parse((await box.copydesk(["doctor", "--json"], "", { cwd })).stdout).routes;
  for (const cwd of ["a", "b"]) {
    box.write(`${cwd}/file`, "");
    await box.copydesk(["connect", "--project"], "", { cwd });
  }
  await box.copydesk(["disconnect", "--project"], "", { cwd: "a" });
  expect([await routesIn("a"), await routesIn("b")]).toEqual([[], ["mod"]]);
  await box.copydesk(["disconnect", "--project"], "", { cwd: "b" });
  expect(await routesIn("a")).toEqual([]);
  expect(await box.copydesk([...BRIDGE, "--project"], "", { cwd: box.home })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("is no project"),
  });
});

test("settings name no version and no place of the package's", async () => {
  const box = new Scratch();
  await box.copydesk(BRIDGE);
  for (const part of [RELEASE, ROOT, process.execPath])
    expect(box.read(box.settingsFile)).not.toContain(part);
});

test("removing an editor's extension leaves what the command connected", async () => {
  const box = new Scratch();
  await box.copydesk(["connect"]);
  expect(await execute(process.execPath, [join(DIST, "uninstall.js")], { env: box.env })).toMatchObject({
    code: 0,
    stderr: "",
  });
  expect(existsSync(join(box.config, "skills", "copydesk"))).toBe(true);
});

test.each([
  ["no rule file", undefined, {}, "No rule is on"],
  ["a rule file with no rules", { rules: [] }, {}, "No rule is on"],
  ["its only rule switched off", rules({ ...HOUSE, enabled: false }), {}, "No rule is on"],
  ["a rule file that does not parse", "{ rules", {}, "copydesk.json:1:"],
  ["hooks disabled", rules(HOUSE), { disableAllHooks: true }, 'not working yet. "disableAllHooks"'],
])("with %s, connect does not say that sessions follow the rules", async (_, ruleFile, settings, cause) => {
  const box = new Scratch(ruleFile);
  box.write(box.settingsFile, settings);
  for (const args of [["connect"], BRIDGE]) {
    const { stdout } = await box.copydesk(args);
    expect(stdout).toContain(cause);
    expect(stdout).not.toContain("follow your");
  }
});

test("choosing the bridge removes the mod, or says why the mod stays in charge", async () => {
  const box = new Scratch(rules(HOUSE));
  const say = async (cwd: string, ...args: string[]) => (await box.copydesk(args, "", { cwd })).stdout;
  const routesIn = async (cwd: string) => JSON.parse(await say(cwd, "doctor", "--json")).routes;
  for (const cwd of ["a", "b"]) {
    box.write(`${cwd}/file`, "");
    expect(await say(cwd, "connect", "--project")).toContain("sessions follow your 1 rule.");
  }
  expect(await say("a", ...BRIDGE, "--project")).toContain("Removed the mod.");
  expect([await routesIn("a"), await routesIn("b")]).toEqual([["bridge"], ["mod"]]);

  await say(".", "connect");
  expect(await say("b", ...BRIDGE, "--project")).toContain("stays in charge here");
  expect(await say(".", ...BRIDGE)).toMatch(/Removed the mod\.\n.*follow your 1 rule\.\n.*only the screen/);
  expect([await routesIn("b"), existsSync(join(box.config, "skills"))]).toEqual([["bridge"], false]);
});
