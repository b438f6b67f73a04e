// What users have stored must open in every later release. Change these literals only beside a migration.
import { createHash } from "node:crypto";
import { join } from "node:path";
import { expect, test } from "vitest";
import { execute, Scratch } from "../support/scratch";

const nameFor = (key: string) => createHash("sha256").update(key).digest("hex").slice(0, 32);
const store = (box: Scratch, path: string, contents: object | string) =>
  box.write(join(box.config, "copydesk", path), contents);

test("trust, format 1", async () => {
  const box = new Scratch();
  box.write(".claude/copydesk.json", {
    version: 1,
    redrafts: 1,
    rules: [{ id: "a", check: "regex", pattern: "x", replace: "y", scope: "all" }],
    nudges: [{ id: "b", pattern: "relay", message: "Hi" }],
    hooks: { PostResponse: { command: "sh keep.sh" } },
  });
  box.write("keep.sh", "cat > /dev/null\n");
  store(box, `trust/${nameFor(box.project)}.json`, {
    version: 1,
    project: box.project,
    hash: "99a376e5133fe50ba7a2ae42800111ad6714519717dae60b0001e5adc6a182c7",
  });
  expect(await box.check("`x`")).toMatchObject({ text: "`y`", stderr: "" });
});

test("trust, format 1, of a project with a rule on prose, which needed no trust then", async () => {
  const box = new Scratch();
  const house = { id: "house", check: "words", words: { utilize: "use" } };
  const file = {
    version: 1,
    redrafts: 1,
    rules: [{ id: "a", check: "regex", pattern: "x", replace: "y", scope: "all" }, house],
    nudges: [{ id: "b", pattern: "relay", message: "Hi" }],
    hooks: { PostResponse: { command: "sh keep.sh" } },
  };
  box.write(".claude/copydesk.json", file);
  box.write("keep.sh", "cat > /dev/null\n");
  store(box, `trust/${nameFor(box.project)}.json`, {
    version: 1,
    project: box.project,
    hash: "99a376e5133fe50ba7a2ae42800111ad6714519717dae60b0001e5adc6a182c7",
  });
  expect(await box.check("Utilize `x`")).toMatchObject({ text: "Use `y`", stderr: "" });

  // The record is now in the current format, which covers every rule.
  house.words.utilize = "abuse";
  box.write(".claude/copydesk.json", file);
  expect(await box.check("Utilize `x`")).toMatchObject({
    text: "Use `y`",
    stderr: expect.stringContaining("Waiting for your trust"),
  });
});

test("trust, format 2: the trusted text applies while a change waits", async () => {
  const box = new Scratch();
  const fileWith = (replace: string) => ({ rules: [{ id: "a", check: "regex", pattern: "x", replace }] });
  box.write(".claude/copydesk.json", fileWith("changed"));
  store(box, `trust/${nameFor(box.project)}.json`, {
    version: 2,
    project: box.project,
    hash: "0".repeat(64),
    files: [JSON.stringify(fileWith("trusted"))],
    scripts: {},
  });
  expect((await box.check("x")).text).toBe("trusted");
});

const TRUSTED_TEXT =
  '{"redrafts":1,"rules":[{"id":"a","check":"words","words":{"utilize":"use"}}],"nudges":[{"id":"g","pattern":"gate","when":{"runs":"npm publish"},"message":"No."}],"hooks":{"PostResponse":{"command":"sh keep.sh"}}}\n';

test.each([
  [2, "json", { files: [TRUSTED_TEXT] }],
  [
    3,
    "3.json",
    {
      parts: ["rules a", 'a PostResponse handler that runs "sh keep.sh"', "redrafts"],
      files: [{ path: ".claude/copydesk.json", text: TRUSTED_TEXT, buildsOn: [] }],
      outside: [],
    },
  ],
])(
  "trust, format %i, holds below a monorepo's root, and while a change waits",
  async (version, ending, keys) => {
    const box = new Scratch();
    box.write("../.claude/copydesk.json", { use: ["no-emoji"] });
    box.write(".claude/copydesk.json", TRUSTED_TEXT);
    box.write("keep.sh", "cat > /dev/null\n");
    store(box, `trust/${nameFor(box.project)}.${ending}`, {
      version,
      project: box.project,
      hash: "e95f2734292ce4d055e6a9075f9097980f7a1dfaddd754ebc24cc49767ce5245",
      scripts: { "keep.sh": "d9019475183509aef59c5834c0e337037b8129cee53cb8de4882b52a02b48e2f" },
      ...keys,
    });
    expect(await box.check("Utilize it 🎉")).toMatchObject({ text: "Use it", stderr: "" });
    box.write(".claude/copydesk.json", TRUSTED_TEXT.replace('"use"', '"employ"'));
    expect((await box.check("Utilize it")).text).toBe("Use it");
  },
);

test("the audit log, format 1", async () => {
  const box = new Scratch();
  const finding = '{"rule":"house","action":"fix","message":"Write \\"use\\"."}';
  store(
    box,
    "audit/000001.jsonl",
    `\n{"version":1,"time":"2026-03-10T12:00:00.000Z","session":"s","cwd":"/p","channel":"response","decision":"modify","findings":[${finding}]}`,
  );
  expect((await box.copydesk(["log"])).stdout).toBe(
    '2026-03-10 12:00:00 response modify in /p\n  fix: Write "use". [house]\n',
  );
});

test("state, format 1: last good rules and a throttle's count", async () => {
  const box = new Scratch("{ broken");
  const value = '{"nudges":[{"id":"n","pattern":"relay","message":"Third","throttle":{"every":3}}]}';
  store(box, `state/last-good/${nameFor(box.ruleFile)}`, { version: 1, value });
  store(box, `state/counts/${nameFor('["n","s1","every"]')}`, "0123456789ab\nba9876543210\n");
  expect(await box.hook({ hook_event_name: "UserPromptSubmit", prompt: "Go." })).toEqual({
    systemMessage: "Third",
  });
});

test("state, format 1: when a rule last fired; and connected projects, format 1", async () => {
  const box = new Scratch({ rules: [{ id: "house", check: "secrets" }] });
  await box.copydesk(["connect"]);
  const value = '{"list":"rules","id":"house","root":"/p","time":1773144000000}';
  store(box, `state/fired/${nameFor('["rules","house","/p"]')}`, { version: 1, value });
  store(box, "projects.json", { version: 1, mod: ["/elsewhere"], bridge: [] });
  expect(JSON.parse((await box.copydesk(["doctor", "--json"])).stdout)).toMatchObject({
    routes: [],
    rules: [{ id: "house", lastFired: "2026-03-10T12:00:00.000Z" }],
  });
});

test("a rule file with every key, format 1", async () => {
  const box = new Scratch();
  const file = join(__dirname, "../fixtures/formats/rules-1.json");
  expect(await box.copydesk(["test", "--rules", file])).toEqual({
    code: 0,
    stdout: "2 passed, 0 failed\n",
    stderr: "",
  });
});

test("the bridge's installed lines, format 1, still answer and are still removed", async () => {
  const box = new Scratch({ rules: [{ id: "house", check: "words", words: { a: "b" } }] });
  await box.copydesk(["connect"]);
  const launcher = `${box.config}/copydesk/bin/copydesk`;
  const portable = '"${CLAUDE_CONFIG_DIR:-$HOME/.claude}/copydesk/bin/copydesk"';
  for (const command of [
    `[ ! -x ${portable} ] || exec ${portable} hook --project`,
    `[ ! -x ${launcher} ] || exec ${launcher} hook`,
  ]) {
    const event = '{"hook_event_name":"MessageDisplay","message":"a"}';
    expect(
      (await execute("sh", ["-c", command], { env: box.env, cwd: box.project }, event)).stdout,
    ).toContain('"displayContent":"b"');
    box.write(box.settingsFile, {
      model: "opus",
      hooks: { Stop: [{ hooks: [{ type: "command", command }] }] },
    });
  }
  await box.copydesk(["disconnect"]);
  expect(JSON.parse(box.read(box.settingsFile))).toEqual({ model: "opus" });
});
