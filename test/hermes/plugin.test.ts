import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/paths";
import { CODENAME, rules } from "../support/rules";
import { execute, Scratch } from "../support/scratch";
import { ensurePython } from "../support/tools";

const TODAY = "transform_llm_output";
const PROPOSED = "pre_gateway_text_send";
const configFile = (box: Scratch) => join(box.home, ".hermes", "config.yaml");

async function connected() {
  const box = new Scratch({ ...rules(CODENAME), use: ["pii"] }, "Jo O'Test (work)");
  expect((await box.copydesk(["connect", "--hermes"])).code).toBe(0);
  return box;
}

async function reply(box: Scratch, knownHooks: string, text: string) {
  const args = [
    "-B",
    join(__dirname, "stand_in.py"),
    join(box.home, ".hermes/plugins/copydesk"),
    knownHooks,
    text,
  ];
  // Hermes has no CLAUDE_CONFIG_DIR of its own.
  const { stdout, stderr } = await execute(ensurePython("python"), args, {
    cwd: box.project,
    env: { ...box.env, CLAUDE_CONFIG_DIR: undefined },
  });
  return { results: JSON.parse(stdout), stderr };
}

test.each([
  ["ruff", ["check", "--no-cache", "src/agents/hermes", "test/hermes"]],
  ["ruff", ["format", "--no-cache", "--diff", "src/agents/hermes", "test/hermes"]],
  ["mypy", ["--strict", "--cache-dir=/dev/null", "src/agents/hermes/__init__.py"]],
] as const)("%s %j passes", async (tool, args) => {
  const { code, stdout, stderr } = await execute(ensurePython(tool), [...args], { cwd: ROOT });
  expect(code, stdout + stderr).toBe(0);
});

test.each([
  [TODAY, "Grüße an pat@corp.test 👍", { [TODAY]: "Grüße an [REDACTED] 👍" }],
  [TODAY, "Hello.", { [TODAY]: null }],
  [TODAY, "Project Heron", { [TODAY]: 'Copydesk withheld this text under the rule "codename".' }],
  [`${TODAY},${PROPOSED}`, "pat@corp.test", { [PROPOSED]: { action: "rewrite", text: "[REDACTED]" } }],
  [`${TODAY},${PROPOSED}`, "Hello.", { [PROPOSED]: { action: "allow" } }],
])("where Hermes knows %s, one hook judges %j", async (known, text, results) => {
  expect(await reply(await connected(), known, text)).toEqual({ results, stderr: "" });
});

test("if Copydesk is gone, the plugin logs it and the reply goes out", async () => {
  const box = await connected();
  rmSync(join(box.config, "copydesk"), { recursive: true });
  expect(await reply(box, TODAY, "Hello.")).toEqual({
    results: { [TODAY]: null },
    stderr: expect.stringContaining("could not check"),
  });
});

test.each([
  undefined,
  "# Mine.\nmodel:   'a'  # keep\n",
  "plugins:\nmodel: a\n",
  "plugins:\r\n    disabled: [x]\r\n",
  "plugins:\n  enabled:\n  disabled: []\n",
  "plugins:\n  enabled:\n  - other # theirs\n",
  "plugins:\n  enabled: [other]\n",
  "plugins:\n  enabled: []\n",
])("config.yaml of %j is enabled once, and then restored byte for byte", async (before) => {
  const box = new Scratch(rules(CODENAME));
  if (before) box.write(configFile(box), before);
  for (let i = 0; i < 2; i++) await box.copydesk(["connect", "--hermes"]);
  expect(JSON.parse((await box.copydesk(["doctor", "--json"])).stdout)).toMatchObject({
    routes: ["hermes"],
    problems: [],
  });
  await box.copydesk(["disconnect"]);
  expect(existsSync(configFile(box)) ? box.read(configFile(box)) : undefined).toBe(before);
  expect(existsSync(join(box.home, ".hermes/plugins/copydesk"))).toBe(false);
});

test.each(["a: [1\n", "plugins: true\n"])("config.yaml of %j is refused and left as it is", async (text) => {
  const box = new Scratch();
  box.write(configFile(box), text);
  expect(await box.copydesk(["connect", "--hermes"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("config.yaml"),
  });
  expect([box.read(configFile(box)), existsSync(join(box.home, ".hermes/plugins"))]).toEqual([text, false]);
});

test.each([
  "streaming:\n  enabled: true\n",
  "gateway:\n  streaming:\n    enabled: true\n",
  "display:\n  platforms:\n    telegram:\n      streaming: on\n",
])("doctor warns of %j", async (text) => {
  const box = new Scratch(rules(CODENAME));
  box.write(configFile(box), text);
  await box.copydesk(["connect", "--hermes"]);
  expect(await box.copydesk(["doctor"])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("unfiltered text first"),
  });
});

test("doctor warns of another plugin that rewrites replies", async () => {
  const box = new Scratch(rules(CODENAME));
  box.write(configFile(box), "plugins:\n  enabled: [other, quiet]\n");
  box.write(
    join(box.home, ".hermes/plugins/other/__init__.py"),
    'ctx.register_hook("transform_llm_output", f)',
  );
  box.write(join(box.home, ".hermes/plugins/quiet/__init__.py"), 'ctx.register_hook("on_session_start", f)');
  await box.copydesk(["connect", "--hermes"]);
  expect(JSON.parse((await box.copydesk(["doctor", "--json"])).stdout).problems).toEqual([
    { code: "hermes-rival", message: expect.stringContaining('"other"') },
  ]);
});
