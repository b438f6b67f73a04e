// From a real install of 0.1.0 to this release, with a session open.
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { version } from "../../package.json";
import { ClaudeCode } from "../support/claude-code";
import { ensureOldRelease, RELEASE_0_1_0 } from "../support/old-release";
import { HOUSE, rules } from "../support/rules";
import { execute, Scratch } from "../support/scratch";
import { until } from "../support/wait";

/** In 0.1.0, the first of these needed trust, and the second did not. */
const PROJECT_RULES = rules(
  { id: "tool", check: "regex", pattern: "yarn", replace: "pnpm", scope: "all" },
  { id: "size", check: "words", words: { big: "large" } },
);

let oldCommand: string;
beforeAll(() => void (oldCommand = ensureOldRelease(RELEASE_0_1_0)), 900_000);

async function installOld(connectFlags: string[]) {
  const box = new Scratch({ brief: false, ...rules(HOUSE) });
  box.write(".claude/copydesk.json", PROJECT_RULES);
  box.write("../other/note.txt", "");
  const old = (...args: string[]) =>
    execute(process.execPath, [oldCommand, ...args], { cwd: box.project, env: box.env });
  expect((await old("--version")).stdout).toBe("0.1.0\n");
  expect([await old("connect", ...connectFlags), await old("trust")]).toMatchObject([
    { code: 0 },
    { code: 0 },
  ]);
  const claude = await ClaudeCode.in(
    box,
    ({ latest }) => `We utilize big yarn in ${/turn-\d/.exec(latest)?.[0] ?? "none"}.`,
  );
  return { box, claude, old };
}

const fixedIn = (turn: string) => new RegExp(`We use large pnpm in ${turn}`);

test.each([
  ["mod", ["--project"]],
  ["bridge", ["--bridge", "--project"]],
])("the %s of 0.1.0 carries over, and its running session keeps working", async (route, flags) => {
  const { box, claude, old } = await installOld(flags);
  const terminal = await claude.terminal();
  const expectFixed = async (turn: string) => {
    await terminal.submit(turn);
    expect(await terminal.shows(fixedIn(turn))).not.toMatch(/Waiting for your trust|not being checked/);
  };
  await expectFixed("turn-1");
  const oldLog = await until(async () => (await old("log")).stdout, /\[house\]/);
  const ruleFiles = () => [box.read(box.ruleFile), box.read(".claude/copydesk.json")];
  const before = ruleFiles();

  // The new command is in use, and has read the old trust, while the session still runs the old copy.
  expect(await box.check("Utilize big yarn")).toMatchObject({ text: "Use large pnpm", stderr: "" });
  await expectFixed("turn-2");

  expect((await box.copydesk(["connect", ...flags])).code).toBe(0);
  const launcher = join(box.config, "copydesk/bin/copydesk");
  expect((await execute(launcher, ["--version"], { env: box.env })).stdout).toBe(`${version}\n`);
  await expectFixed("turn-3");
  await terminal.close();

  expect(await claude.print("turn-4")).toMatch(fixedIn("turn-4"));
  expect(ruleFiles()).toEqual(before);
  expect((await box.copydesk(["log"])).stdout).toContain(oldLog.split("\n")[0]);

  const routesIn = async (cwd: string) =>
    JSON.parse((await box.copydesk(["doctor", "--json"], "", { cwd })).stdout).routes;
  expect([await routesIn("."), await routesIn("../other")]).toEqual([[route], []]);
});

test("trust that 0.1.0 gives after the upgrade counts, and its earlier trust covers no new rule", async () => {
  const { box, old } = await installOld([]);
  await box.check("Read the old trust.");
  box.write(
    ".claude/copydesk.json",
    rules(...PROJECT_RULES.rules, { id: "new", check: "append", text: "P.S." }),
  );
  expect(await box.check("Big yarn")).toMatchObject({
    text: "Large pnpm",
    stderr: expect.stringContaining("Waiting for your trust"),
  });

  box.write(".claude/copydesk.json", rules({ ...PROJECT_RULES.rules[0], replace: "bun" }));
  await old("trust");
  expect(await box.check("yarn")).toMatchObject({ text: "bun", stderr: "" });
});
