import { chmodSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { ClaudeCode } from "../support/claude-code";
import { HOUSE, rules } from "../support/rules";

async function connected(route: "mod" | "bridge" = "mod") {
  const claude = await ClaudeCode.connected(rules(HOUSE), () => "We utilize it.", route);
  const { box, env } = claude;
  box.setProgram("claude", `exec '${inject("client")}' "$@"`);
  async function doctor(...args: string[]) {
    const { code, stdout } = await box.copydesk(["doctor", "--json", ...args], "", { env });
    const diagnosis = JSON.parse(stdout);
    return { code, ...diagnosis, codes: diagnosis.problems.map((problem: { code: string }) => problem.code) };
  }
  const own = (path: string) => join(box.config, "copydesk", path);
  return { claude, box, doctor, own };
}

test.each([
  ["mod", "full"],
  ["bridge", "partial"],
] as const)(
  "the %s is proved live with no call to a model, and none of the project's hooks runs",
  async (route, level) => {
    const { claude, box, doctor } = await connected(route);
    box.write(".claude/settings.json", {
      hooks: { SessionStart: [{ hooks: [{ type: "command", command: `touch ${box.project}/ran` }] }] },
    });
    expect(await doctor()).toMatchObject({
      code: 0,
      live: route,
      rules: [{ id: "house", reach: { level }, lastFired: null }],
    });
    expect([claude.model.requests, claude.transcript(), existsSync(join(box.project, "ran"))]).toEqual([
      [],
      "",
      false,
    ]);
    expect((await box.copydesk(["doctor"], "", { env: claude.env })).stdout).toContain(
      `Live: the ${route}, seen in Claude Code 2.1.`,
    );
  },
);

test("it says when a rule last fired, and claims no proof without a client", async () => {
  const { claude, doctor } = await connected();
  await claude.print("go");
  expect(await doctor("--client", "./none")).toMatchObject({
    code: 0,
    live: null,
    client: null,
    rules: [{ lastFired: expect.stringMatching(/^20/) }],
  });
});

test("an old client is named, and --fix connects the bridge", async () => {
  const { box, doctor } = await connected();
  box.setProgram(
    "claude",
    `[ "$1" = --version ] && echo "2.1.99 (Claude Code)" || exec '${inject("client")}' "$@"`,
  );
  expect(await doctor()).toMatchObject({
    code: 1,
    codes: ["old-client"],
    rules: [{ reach: { level: "none" } }],
  });
  expect(await doctor("--fix")).toMatchObject({ code: 0, live: "bridge" });
});

test.each([
  ["hooks-disabled", { disableAllHooks: true }],
  ["mod-disabled", { enabledPlugins: { "copydesk@skills-dir": false } }],
])("%s is named, does switch the mod off, and is left to the user", async (cause, settings) => {
  const { claude, box, doctor } = await connected();
  box.write(".claude/settings.local.json", settings);
  expect(await doctor("--fix")).toMatchObject({ code: 1, live: null, codes: [cause], fixed: [] });
  expect(await claude.print("go")).toBe("We utilize it.\n");
});

test("a mod that is silent for a cause that no file shows is still noticed", async () => {
  const { box, doctor } = await connected();
  box.write(join(box.config, "skills/copydesk/hooks/copydesk.js"), "export function register() {}");
  expect(await doctor()).toMatchObject({ live: null, codes: ["silent-mod"] });
  expect(await doctor("--fix")).toMatchObject({ code: 0, live: "mod", routes: ["mod"] });
});

test("a runtime that is missing, damaged or without its Node is named, and --fix repairs each", async () => {
  const { box, doctor, own } = await connected();
  const mishaps = [
    () => rmSync(own("runtime"), { recursive: true }),
    () => box.write(own("runtime/cli.js"), "throw new Error('cut short')"),
    () => box.write(own("runtime/host.js"), "throw new Error('cut short')"),
    () => chmodSync(own("bin/copydesk"), 0o644),
    () =>
      box.write(
        own("bin/copydesk"),
        box.read(own("bin/copydesk")).replace(process.execPath, "/gone").replace("-v node", "-v gone"),
      ),
  ];
  for (const mishap of mishaps) {
    mishap();
    expect(await doctor()).toMatchObject({ code: 1, live: null, codes: ["missing-runtime"] });
    expect(await doctor("--fix")).toMatchObject({ code: 0, live: "mod" });
  }
});

test("an untrusted project, another MessageDisplay hook and a lost hook are each named", async () => {
  const { box, doctor } = await connected("bridge");
  const { hooks } = JSON.parse(box.read(box.settingsFile));
  hooks.MessageDisplay.push({ hooks: [{ type: "command", command: "true" }] });
  box.write(box.settingsFile, { hooks: { ...hooks, Stop: [] } });
  box.write(".claude/copydesk.json", { redrafts: 0 });
  expect((await doctor()).codes).toEqual(["partial-bridge", "other-display-hook", "untrusted"]);
  expect((await doctor("--fix")).codes).toEqual(["other-display-hook", "untrusted"]);
});
