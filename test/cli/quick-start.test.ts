// What makes the bridge quick must never make it wrong.
import { cpSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DIST } from "../../scripts/paths";
import { HOUSE, rules } from "../support/rules";
import { execute, Scratch } from "../support/scratch";
import { fromConda } from "../support/tools";

const gate = (runs: string, more = {}) => ({
  nudges: [{ id: "g", pattern: "gate", when: { runs }, message: "No.", ...more }],
});
const bash = (command: string) => ({
  hook_event_name: "PreToolUse",
  tool_name: "Bash",
  tool_input: { command },
});

function ownCopy(box: Scratch) {
  const dist = join(box.root, "dist");
  cpSync(DIST, dist, { recursive: true, filter: (path) => !path.endsWith(".cache") });
  const run = (args: string[], input: string, node = process.execPath) =>
    execute(node, [join(dist, "copydesk.js"), ...args], { env: box.env, cwd: box.project }, input);
  return { dist, run };
}

test("a call that no rule concerns needs no engine", async () => {
  const box = new Scratch(gate("git push"));
  const { dist, run } = ownCopy(box);
  await run(["hook"], JSON.stringify(bash("ls")));
  rmSync(join(dist, "answer-alone.js"));
  expect(await run(["hook"], JSON.stringify(bash("git status")))).toEqual({
    code: 0,
    stdout: "",
    stderr: "",
  });
  expect((await run(["hook"], JSON.stringify(bash("git push")))).stderr).toContain("answer-alone.js");
});

test("a line with a gate's words needs the engine only if it runs the gate's program", async () => {
  const box = new Scratch({ use: ["safe-shell"], ...gate("npm publish") });
  const { dist, run } = ownCopy(box);
  await run(["hook"], JSON.stringify(bash("ls")));
  rmSync(join(dist, "answer-alone.js"));
  const needsEngine = async (line: string) =>
    (await run(["hook"], JSON.stringify(bash(line)))).stderr.includes("answer-alone.js");
  for (const line of ["git push origin", "echo 'npm publish'", "rm -rf build", 'echo "$HOME"'])
    expect([line, await needsEngine(line)]).toEqual([line, false]);
  for (const line of ["git push -f", "cd a && env A=1 npm publish", "rm -rf ~", "rm -rf ."])
    expect([line, await needsEngine(line)]).toEqual([line, true]);
});

test("an edit of the same length, a new layer and new trust each apply to the next call", async () => {
  const box = new Scratch(gate("aa"));
  const isStopped = async (line: string) => (await box.hook(bash(line))) !== undefined;
  expect(await isStopped("bb")).toBe(false);
  box.setRules(gate("bb"));
  expect([await isStopped("bb"), await isStopped("cc")]).toEqual([true, false]);
  box.write(".claude/copydesk.json", gate("cc"));
  expect([await isStopped("cc"), await isStopped("bb")]).toEqual([false, true]);
  await box.copydesk(["trust"]);
  expect([await isStopped("cc"), await isStopped("bb")]).toEqual([true, false]);
});

test(
  "on Node 22, compiled code is cached, and is not used once its bundle has changed",
  { timeout: 600_000 },
  async () => {
    const box = new Scratch(rules(HOUSE));
    const { dist, run } = ownCopy(box);
    const node = fromConda("node", "nodejs=22");
    const check = async () => (await run(["check"], "Utilize it.", node)).stderr;
    expect([await check(), await check()]).toEqual(Array(2).fill(expect.stringContaining('Write "Use"')));
    expect(readdirSync(join(dist, ".cache"))).not.toEqual([]);
    box.write(join(dist, "check.js"), box.read(join(dist, "check.js")).replaceAll("`Write ", "`Spell "));
    expect(await check()).toContain('Spell "Use"');
  },
);
