import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  ClaudeCode,
  DELEGATE,
  expectOnly,
  isFirstStep,
  isRunning,
  isSubagent,
  READ_NOTE,
  STREAM_JSON,
} from "../support/claude-code";
import { KEY } from "../support/fake-secrets";
import { CODENAME, HOUSE, KEYS, rules } from "../support/rules";
import { Scratch } from "../support/scratch";
import { until } from "../support/wait";

const DRAFT = { text: ["We uti", "lize the cache."] };
const FIXED = "We use the cache.";

test("the client accepts the mod", async () => {
  const claude = await ClaudeCode.connected(undefined, []);
  const { code, stdout } = await claude.run([
    "plugin",
    "validate",
    join(claude.box.config, "skills", "copydesk"),
  ]);
  expect(code, stdout).toBe(0);
  expect(stdout).toContain("turn.step");
});

test("a fix reaches the screen, ctrl+o, the transcript and the next request", async () => {
  const claude = await ClaudeCode.connected(rules(HOUSE), [DRAFT, "Second."]);
  const terminal = await claude.terminal();
  await terminal.submit("go");
  const screen = await terminal.shows(/the cache/);
  await terminal.submit("more");
  await terminal.shows(/Second\./);
  await terminal.press("C-o");
  const detailed = await terminal.shows(/detailed transcript/i);
  await terminal.close();
  expectOnly(
    { screen, detailed, transcript: claude.transcript(), context: claude.context() },
    FIXED,
    "utilize",
  );
});

test("a key that spans chunks is in no partial message, and in no resumed session", async () => {
  const claude = await ClaudeCode.connected(rules(KEYS), [
    { text: [`Use ${KEY.slice(0, 30)}`, `${KEY.slice(30)} now.`] },
    "Next.",
  ]);
  const stream = await claude.print("go", ...STREAM_JSON);
  await claude.print("more", "--continue");
  const places = { stream, transcript: claude.transcript(), context: claude.context() };
  expectOnly(places, "Use [REDACTED] now.", KEY.slice(13, 30), KEY.slice(30));
});

test("prose before a tool call is fixed, and the tool runs", async () => {
  const claude = await ClaudeCode.connected(rules(HOUSE), [[DRAFT, READ_NOTE], "Done."]);
  const stream = await claude.print("go", ...STREAM_JSON);
  expectOnly({ stream, transcript: claude.transcript(), context: claude.context() }, FIXED, "utilize");
  expect(claude.context()).toContain("Ship on Friday.");
});

test("a subagent is fixed before its parent reads it", async () => {
  const claude = await ClaudeCode.connected(rules(HOUSE), (request) =>
    isSubagent(request) ? DRAFT : isFirstStep(request) ? DELEGATE : "Done.",
  );
  await claude.print("go");
  expectOnly({ transcript: claude.transcript(), context: claude.context() }, FIXED, "utilize the");
});

test.each([
  ["an edit drops later thinking, shown or not", DRAFT, ["thinking", "text", "text", "tool_use"]],
  [
    "clean text keeps all its thinking",
    FIXED,
    ["thinking", "text", "thinking", "text", "thinking", "tool_use"],
  ],
])("%s", async (_, text, types) => {
  const reply = [
    { thinking: "Before." },
    text,
    { thinking: "After." },
    "Reading.",
    { thinking: "" },
    READ_NOTE,
  ];
  const claude = await ClaudeCode.connected(rules(HOUSE), [reply, "Done."]);
  expect(await claude.print("go")).toBe("Done.\n");
  const content = claude.model
    .steps()
    .at(-1)
    ?.messages.find(({ role }) => role === "assistant")?.content;
  expect(content).toMatchObject(types.map((type) => ({ type })));
  expectOnly({ context: claude.context(), transcript: claude.transcript() }, FIXED, "utilize");
  expect(claude.context()).toContain("Ship on Friday.");
});

test("a block leaves a notice that does not quote the finding", async () => {
  const claude = await ClaudeCode.connected(rules(CODENAME), ["Project Heron ships soon.", "Next."]);
  const printed = await claude.print("go");
  await claude.print("more", "--continue");
  const notice = "Copydesk withheld this text under the rule";
  expectOnly(
    { printed, transcript: claude.transcript(), context: claude.context() },
    notice,
    "Heron",
    "ships soon",
  );
});

test("a reply that a fix empties leaves a placeholder, and is not asked for again", async () => {
  const claude = await ClaudeCode.connected(rules({ ...HOUSE, words: { certainly: "" } }), ["Certainly!"]);
  expect(await claude.print("go")).toBe("[Copydesk removed all of this text.]\n");
  expect(claude.model.steps()).toHaveLength(1);
});

test("a warning and a mistake in the rule file are shown once, and the model sees neither", async () => {
  const file = rules({ ...HOUSE, action: "warn" }, { id: "typo", check: "wrods" });
  const claude = await ClaudeCode.connected(file, [DRAFT, "Second."]);
  const terminal = await claude.terminal();
  await terminal.submit("go");
  await terminal.shows(/We utilize the cache/);
  await terminal.submit("more");
  const screen = await terminal.shows(/Second\./);
  expect(screen).toContain('Write "use" for "utilize".');
  expect(screen.match(/copydesk\.json:\d+:\d+: error: Unknown check "wrods"/g)).toHaveLength(1);
  expect(claude.context()).not.toMatch(/wrods|Write \\"use/);
});

test("a rule file that is made in mid-session applies to the next reply", async () => {
  const claude = await ClaudeCode.connected(undefined, ["First we utilize it.", DRAFT]);
  const terminal = await claude.terminal();
  await terminal.submit("go");
  await terminal.shows(/First we utilize it/);
  claude.box.write(".claude/copydesk.json", rules(HOUSE));
  await claude.box.copydesk(["trust"]);
  await terminal.submit("more");
  expect(await terminal.shows(/the cache/)).toContain(FIXED);
});

test("with no rule file, nothing starts and the chunks are the same", async () => {
  const reply = [{ thinking: "Hm." }, { text: ["We uti", "lize  it.\r\n", "\u{1f44d} "] }];
  const events = async (claude: ClaudeCode) =>
    (await claude.print("go", ...STREAM_JSON))
      .split("\n")
      .flatMap((line) => (line.includes('"content_block_') ? [JSON.parse(line).event] : []));
  const connected = await ClaudeCode.connected(undefined, [reply]);
  const plain = await events(await ClaudeCode.in(new Scratch(), [reply]));
  expect(plain.length).toBeGreaterThan(5);
  expect(await events(connected)).toEqual(plain);
  expect(readdirSync(join(connected.box.config, "copydesk")).sort()).toEqual(["bin", "runtime"]);
});

test("one headless host serves one session after another, and disconnect ends it", async () => {
  const claude = await ClaudeCode.connected(rules(HOUSE), () => DRAFT);
  expect([await claude.print("go"), await claude.print("go")]).toEqual([`${FIXED}\n`, `${FIXED}\n`]);
  const [host, ...others] = claude.box.hosts();
  expect([host?.kind, others]).toEqual(["headless", []]);

  await claude.box.copydesk(["disconnect"]);
  await until(() => !isRunning(host.pid));
  expect(existsSync(join(claude.box.config, "skills"))).toBe(false);
  expect(await claude.print("go")).toBe("We utilize the cache.\n");
});

test("it works under an awkward home that is too long for a socket", async () => {
  const box = new Scratch(rules(HOUSE), `Jo O'Test (work) $HOME ${"long".repeat(25)}`);
  await box.copydesk(["connect"]);
  expect(await (await ClaudeCode.in(box, [DRAFT])).print("go")).toBe(`${FIXED}\n`);
});

test("a reply larger than one request is sent in parts", async () => {
  const filler = `\`\`\`\n${"語語語 \u{1f44d}\n".repeat(350_000)}\`\`\`\n\n`;
  const claude = await ClaudeCode.connected(rules(HOUSE), [{ text: [filler, "We utilize it."] }]);
  const printed = await claude.print("go");
  expect(printed.slice(-30)).toContain("We use it.");
  expect(printed.startsWith(filler)).toBe(true);
});
