import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ClaudeCode, STREAM_JSON } from "../support/claude-code";
import { FLATTERY, HOUSE, NO_FLATTERY, rules } from "../support/rules";
import { Scratch } from "../support/scratch";
import { until } from "../support/wait";

const BRIDGE = ["connect", "--bridge"];
const REDRAFTED = [FLATTERY, "It is a cache."];

test.each([
  ["named Jo O'Test (work)", "Jo O'Test (work)"],
  ["too long for a socket's path", `long-${"h".repeat(120)}`],
])("both routes work under a home %s, with no node on the PATH", async (_, home) => {
  const box = new Scratch(rules(HOUSE, NO_FLATTERY), home);
  const claude = await ClaudeCode.in(box, [...REDRAFTED, "We utilize it."]);
  claude.env.PATH = box.bin;
  await box.copydesk(BRIDGE);
  expect(await claude.print("go")).toBe("It is a cache.\n");
  await box.copydesk(["connect"]);
  expect([await claude.print("go"), box.hosts().length]).toEqual(["We use it.\n", 1]);
  await box.copydesk(["disconnect"]);
  await until(() => !readdirSync(box.env.TMPDIR).some((name) => name.startsWith("copydesk")));
});

test.each(["mod", "bridge"] as const)(
  "with Copydesk deleted and the %s left, no prompt is blocked",
  async (route) => {
    const claude = await ClaudeCode.connected({ use: ["secrets"] }, ["Hello."], route);
    rmSync(join(claude.box.config, "copydesk"), { recursive: true });
    const stream = await claude.print("go", ...STREAM_JSON);
    expect(stream).toContain('"result":"Hello."');
    expect(stream).not.toMatch(/"outcome":"error"/);
  },
);

test("the mod of --project works there, from a subfolder too, and nowhere else", async () => {
  const box = new Scratch();
  box.write(".claude/copydesk.json", rules(HOUSE));
  box.write("deep/er/file", "");
  box.write("../other/.claude/copydesk.json", rules(HOUSE));
  for (const cwd of [".", "../other"]) await box.copydesk(["trust"], "", { cwd });
  await box.copydesk(["connect", "--project"]);
  const claude = await ClaudeCode.in(box, () => "We utilize it.");
  const replyIn = (folder: string) => Object.assign(claude, { cwd: join(box.project, folder) }).print("go");
  expect([await replyIn("deep/er"), await replyIn("../other")]).toEqual(["We use it.\n", "We utilize it.\n"]);
  await box.copydesk(["connect"]);
  expect(await replyIn("../other")).toBe("We use it.\n");
});

test("a worktree follows the rules that only its main checkout has", async () => {
  const claude = await ClaudeCode.connected(undefined, ["We utilize it."]);
  const { box } = claude;
  box.git("init");
  box.git("commit", "--allow-empty", "-m", "Start");
  box.git("worktree", "add", "../tree");
  box.write(".claude/copydesk.local.json", rules(HOUSE));
  await box.copydesk(["trust"]);
  claude.cwd = join(box.root, "tree");
  expect(await claude.print("go")).toBe("We use it.\n");
});

test("the bridge of --project works, acts once beside the user's, and spares a teammate who has no Copydesk", async () => {
  const box = new Scratch({ ...rules(NO_FLATTERY), hooks: { PostResponse: { command: "echo >> calls" } } });
  const claude = await ClaudeCode.in(box, [...REDRAFTED, "Once."]);
  await box.copydesk([...BRIDGE, "--project"]);
  expect(await claude.print("go")).toBe("It is a cache.\n");
  await box.copydesk(BRIDGE);
  await claude.print("go");
  expect(box.read("calls")).toBe("\n\n");

  const teammate = await ClaudeCode.in(new Scratch(), [FLATTERY]);
  teammate.box.write(".claude/settings.json", box.read(".claude/settings.json"));
  const stream = await teammate.print("go", ...STREAM_JSON);
  expect(stream).toContain(`"result":"${FLATTERY}"`);
  expect(stream).not.toMatch(/"outcome":"error"/);
});
