import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { DIST } from "../../scripts/paths";
import { KEY } from "../support/fake-secrets";
import { CODENAME, FLATTERY, HOUSE, NO_FLATTERY, rules } from "../support/rules";
import { execute, Scratch } from "../support/scratch";
import { replyRow, writeTranscript } from "../support/transcripts";
import { until } from "../support/wait";

const replay = async (box: Scratch, ...args: string[]) =>
  JSON.parse((await box.copydesk(["replay", "--json", ...args])).stdout);
const on = (day: string) => `2026-${day}T12:00:00.000Z`;

test("it counts replies for each rule and each day, with samples, and writes nothing", async () => {
  const box = new Scratch(rules(HOUSE, NO_FLATTERY, CODENAME));
  writeTranscript(box, "a.jsonl", [
    replyRow("We utilize it, and utilize that.", on("03-01")),
    replyRow("Clean, with `utilize`.", on("03-01")),
    replyRow(`${FLATTERY} Utilize it.`, on("03-03")),
  ]);
  writeTranscript(box, "a/subagents/agent-1.jsonl", [replyRow("It is Project Heron.", on("03-03"))]);
  const report = await replay(box);
  expect(report).toMatchObject({
    transcripts: 2,
    replies: 4,
    fixed: 1,
    sentBack: 1,
    blocked: 1,
    unreadable: 0,
    period: "day",
  });
  expect(report.rules).toMatchObject([
    { id: "house", fixed: 2, byPeriod: [1, 0, 1] },
    {
      id: "no-flattery",
      sentBack: 1,
      samples: [{ found: "You're absolutely right", after: " about that. Utilize it." }],
    },
    { id: "codename", blocked: 1, samples: [{ before: "It is ", found: "[REDACTED]" }] },
  ]);
  expect(report.periods.map(({ start, replies }) => `${start} ${replies}`)).toEqual([
    "2026-03-01 2",
    "2026-03-02 0",
    "2026-03-03 2",
  ]);
  expect((await box.copydesk(["replay"])).stdout).toMatch(
    /^4 replies in 2 transcripts: 1 fixed, 1 sent back, 1 blocked\.\n\nhouse: 2 fixed\.\n {2}We «utilize → use» it[^]*2026-03-03 {2}█{30} {2}2 of 2\n$/,
  );
  expect((await replay(box, "--since", "2026-03-02")).replies).toBe(2);
  expect((await box.copydesk(["log"])).stdout).toBe("");
});

test("rows that are unknown, cut short, repeated or not the model's are passed over", async () => {
  const box = new Scratch(rules(HOUSE));
  const real = replyRow("Utilize it.");
  const block = (words: string) => replyRow(words, undefined, { id: "msg_one" });
  writeTranscript(box, "a.jsonl", [
    `\ufeff${real}\r`,
    ...[
      "null",
      '"assistant"',
      "",
      "not JSON",
      '{"type":"assistant"}',
      '{"type":"assistant","message":{"content":[null,7]}}',
    ],
    JSON.stringify({ type: "user", message: { content: "utilize", role: "assistant" } }),
    replyRow("Utilize an error.", undefined, { model: "<synthetic>" }),
    replyRow("", undefined, { content: [{ type: "thinking", thinking: "utilize" }] }),
    block("Utilize one."),
    JSON.stringify({ type: "user", message: { content: "x".repeat(9 << 20) } }),
    block("Utilize two."),
    replyRow("Utilize it, undated.", "soon"),
    replyRow("Utilize the rest.").slice(0, -20),
  ]);
  writeTranscript(box, "fork.jsonl", [real]);
  expect(await replay(box)).toMatchObject({ replies: 3, fixed: 3, unreadable: 1 });
});

test("a rule on the last message judges only that", async () => {
  const box = new Scratch(rules({ id: "short", check: "max-words", limit: 2 }));
  const long = "One two three.";
  writeTranscript(box, "a.jsonl", [
    replyRow(long, undefined, { stop_reason: "tool_use" }),
    replyRow(long, undefined, {}, { isSidechain: true }),
    replyRow(long),
  ]);
  expect(await replay(box)).toMatchObject({ replies: 3, sentBack: 1 });
});

test("samples show no secret, even with no rule on secrets or from a rule that matches inside one", async () => {
  const mask = { id: "ids", check: "regex", pattern: "CUST-\\d+", replace: "a customer" };
  const inside = { id: "inside", check: "regex", pattern: "api03-\\w{8}", scope: "all", action: "warn" };
  const plain = { id: "plain", check: "regex", pattern: "in order to", replace: "to" };
  const box = new Scratch({ ...rules(HOUSE, mask, inside, plain), use: ["screen-share"] });
  box.write("bare.json", rules(HOUSE, inside));
  writeTranscript(box, "a.jsonl", [
    replyRow(`${KEY} utilize ${KEY}`),
    replyRow("Utilize CUST-4711 in order to mail pat@corp.test \x1b[2J"),
  ]);
  const printed = (await box.copydesk(["replay"])).stdout;
  expect(printed).toContain("«in order to → to»");
  expect(printed + JSON.stringify(await replay(box))).not.toMatch(/4711|pat@/);
  for (const each of [printed, JSON.stringify(await replay(box, "--rules", "bare.json"))])
    for (const part of ["api03", KEY.slice(20, 28), KEY.slice(-8), "\x1b"]) expect(each).not.toContain(part);
});

test("it runs no handler and no judge, and drops a rule that hangs", async () => {
  const judge = { id: "judge", check: "judge", question: "Rude?", command: "touch ran" };
  const hangs = { id: "hangs", check: "regex", pattern: "(x+x+)+y" };
  const box = new Scratch({
    ...rules(judge, hangs, HOUSE),
    hooks: { PreResponse: { command: "touch ran" } },
  });
  writeTranscript(
    box,
    "a.jsonl",
    Array.from({ length: 200 }, () => replyRow(`Utilize ${"x".repeat(60)}`)),
  );
  expect((await replay(box)).rules).toMatchObject([
    { skipped: "A replay calls no model." },
    { failed: 4, skipped: expect.stringContaining("did not finish") },
    { fixed: 200 },
  ]);
  expect(existsSync(join(box.project, "ran"))).toBe(false);
});

test("a long history is charted by month, a missing one is empty, and a wrong path is named", async () => {
  const box = new Scratch(rules(HOUSE));
  expect(await replay(box)).toMatchObject({ transcripts: 0, replies: 0, periods: [] });
  box.write(
    "old.jsonl",
    [replyRow("Utilize it.", "2025-01-15T12:00:00Z"), replyRow("Hi.", on("03-01"))].join("\n"),
  );
  const { period, periods } = await replay(box, "old.jsonl");
  expect([period, periods.length, periods[0].start]).toEqual(["month", 15, "2025-01-01"]);
  expect(await box.copydesk(["replay", "nope"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("no such file"),
  });
});

test("a transcript far larger than the heap streams through", async () => {
  const box = new Scratch(rules(HOUSE));
  writeTranscript(
    box,
    "a.jsonl",
    Array.from({ length: 1200 }, () => replyRow("Utilize it.", undefined, {}, { pad: "x".repeat(100_000) })),
  );
  const { stdout } = await box.copydesk(["replay", "--json"], "", {
    env: { NODE_OPTIONS: "--max-old-space-size=40" },
  });
  expect(JSON.parse(stdout).fixed).toBe(1200);
});

test("Ctrl+C ends it with a report on what it has read", async () => {
  const box = new Scratch(rules(HOUSE));
  writeTranscript(
    box,
    "a.jsonl",
    Array.from({ length: 60_000 }, () => replyRow("Utilize it. ".repeat(40))),
  );
  const child = spawn(process.execPath, [join(DIST, "copydesk.js"), "replay", "--json"], {
    env: box.env,
    cwd: box.project,
  });
  const openFiles = () => execute("ls", ["-l", `/proc/${child.pid}/fd`], {}).then(({ stdout }) => stdout);
  await until(openFiles, /\.jsonl/);
  child.kill("SIGINT");
  const [printed, [code]] = await Promise.all([text(child.stdout), once(child, "exit")]);
  expect([code, JSON.parse(printed).cancelled, JSON.parse(printed).replies < 60_000]).toEqual([
    130,
    true,
    true,
  ]);
});
