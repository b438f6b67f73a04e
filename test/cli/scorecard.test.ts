import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ADAPTERS } from "../../src/agents";
import { scoreProposals } from "../../src/runtime/replay/scorecard";
import { KEY } from "../support/fake-secrets";
import { CODENAME, HOUSE, rules } from "../support/rules";
import { Scratch } from "../support/scratch";
import { callRows, promptRow, replyRow, writeTranscript } from "../support/transcripts";

const replay = async (box: Scratch, ...args: string[]) =>
  JSON.parse((await box.copydesk(["replay", "--json", ...args])).stdout);
const AT = { cwd: "/work/app", timestamp: "2026-03-10T12:00:00.000Z" };
const bash = (command: string, row = {}, result = {}) =>
  callRows("Bash", { command }, "", result, { ...AT, ...row });
const edit = (file_path: string, old_string: string, new_string: string, row = {}) =>
  callRows("Edit", { file_path, old_string, new_string }, "", {}, { ...AT, ...row });
const gate = (id: string, when: object, keys = {}) => ({
  id,
  pattern: "gate",
  when,
  message: "No.",
  ...keys,
});
const NO_YARN = gate("no-yarn", { runs: "yarn" });
const brokenById = (report: { rules: { id: string; broken: number }[]; nudges: [] }) =>
  Object.fromEntries([...report.rules, ...report.nudges].map(({ id, broken }) => [id, broken]));

test("gates are counted on each call that was tried, once, with masked samples, and nothing runs", async () => {
  const probe = gate("probe", { runs: "yarn", succeeds: "touch ran" });
  const box = new Scratch({ nudges: [NO_YARN, gate("sudo", { runs: "sudo" }, { decision: "ask" }), probe] });
  const first = bash(`yarn add zod --token ${KEY}`);
  const [unanswered = ""] = bash("yarn test");
  writeTranscript(box, "a.jsonl", [
    ...first,
    ...bash("echo yarn"),
    ...bash("sudo yarn", { toolDenialKind: "user" }, { is_error: true }),
    unanswered,
  ]);
  writeTranscript(box, "resumed.jsonl", first);
  expect(await replay(box)).toMatchObject({
    replies: 0,
    calls: 4,
    broken: 3,
    nudges: [
      { decision: "deny", broken: 3, brokenIn: { call: 3 } },
      { decision: "ask", broken: 1 },
      { broken: 0, skipped: "A replay runs no command." },
    ],
  });
  expect((await box.copydesk(["replay"])).stdout).toMatch(
    /no-yarn: would have stopped 3 tool calls\.\n {2}yarn add zod --token \[REDACTED\]\n[^]*sudo: would have asked about 1 tool call\./,
  );
  expect(existsSync(join(box.project, "ran"))).toBe(false);
});

test("conditions see the session, the folder and the branch as they were before each call", async () => {
  const box = new Scratch({
    nudges: [
      gate("test-first", { runs: "git commit", not: { passed: "npm test" } }),
      gate("no-push", { runs: "git push", not: { asked: "push" } }),
      gate("not-on-main", { runs: "git commit", branch: "main" }),
      gate("generated", { writes: "src/generated/**" }),
      {
        id: "notes",
        pattern: "directive",
        event: "Stop",
        message: "Add a line.",
        when: { changed: "src/**", not: { changed: "CHANGELOG.md" } },
      },
    ],
  });
  const [call = "", result = ""] = bash("cd src && rm generated/a.ts");
  writeTranscript(box, "a.jsonl", [
    promptRow("Fix it.", AT),
    ...edit("/work/app/src/a.ts", "1", "2"),
    ...bash("git commit -m One && git push", { gitBranch: "main" }),
    replyRow("Done.", undefined, {}, AT),
    promptRow("Test it, then push.", AT),
    call,
    result.replace("/work/app", "/work/app/src"),
    ...edit("/work/app/CHANGELOG.md", "a", "b"),
    ...bash("npm test"),
    ...bash("git commit -m Two && git push", { gitBranch: "fix" }),
    replyRow("Done.", undefined, {}, AT),
  ]);
  const counts = { "test-first": 1, "no-push": 1, "not-on-main": 1, generated: 1, notes: 1 };
  expect(brokenById(await replay(box))).toEqual(counts);
});

test("rules count what a call added to a file or a commit message, apart from the replies", async () => {
  const box = new Scratch({
    ...rules({ ...HOUSE, on: ["response", "file", "commit"] }),
    use: ["no-attribution"],
  });
  const rewrite = (originalFile: string) =>
    callRows(
      "Write",
      { file_path: "/work/app/b.md", content: "Utilize it.\nMore." },
      "",
      {},
      { ...AT, toolUseResult: { originalFile } },
    );
  writeTranscript(box, "a.jsonl", [
    replyRow("Utilize it.", undefined, {}, AT),
    ...edit("/work/app/docs/a.md", "Old.", "We utilize it."),
    ...edit("/work/app/docs/a.md", "We utilize it.", "We utilize it well."),
    ...edit("/work/app/a.ts", "a()", "utilize()"),
    ...rewrite("Utilize it.\n"),
    ...bash("cat > c.md <<'X'\nUtilize that.\nX"),
    ...bash('git commit -m "Utilize a cache" -m "Co-Authored-By: Claude <noreply@anthropic.com>"'),
  ]);
  const report = await replay(box);
  expect(report).toMatchObject({ replies: 1, fixed: 1, broken: 4 });
  expect(report.rules).toMatchObject([
    { brokenIn: { commit: 1 }, samples: [{ found: expect.stringContaining("Co-Authored-By: Claude") }] },
    { broken: 0 },
    { fixed: 1, broken: 4, brokenIn: { reply: 1, file: 2, commit: 1 } },
  ]);
  expect((await box.copydesk(["replay"])).stdout).toContain("docs/a.md: We «utilize» it.");
});

test("a claim's sample says what the session lacked, without its secrets", async () => {
  const box = new Scratch({ use: ["honest-work"] });
  writeTranscript(box, "a.jsonl", [
    ...bash(`npm test -- --token ${KEY}`, {}, { is_error: true }),
    replyRow("The tests pass.", undefined, {}, AT),
  ]);
  const [{ why }] = (await replay(box)).rules[0].samples;
  expect(why).toMatch(/the last run of .*npm test.* failed/);
  expect(why).not.toContain(KEY.slice(12, 20));
});

test("proposals that are not saved are scored for a folder and a period, and can be cut short", async () => {
  const box = new Scratch(rules(CODENAME));
  writeTranscript(box, "app.jsonl", [
    ...bash("yarn old", { timestamp: "2026-01-01T12:00:00.000Z" }),
    ...bash("yarn add 'Project Heron'"),
    replyRow("🚀 Done.", undefined, {}, AT),
  ]);
  writeTranscript(box, "other.jsonl", bash("yarn", { cwd: "/work/application" }));
  const proposals = [
    { nudges: [NO_YARN] },
    { use: ["no-emoji"] },
    rules({ id: "j", check: "judge", question: "Rude?" }),
  ];
  const options = {
    adapters: ADAPTERS.slice(0, 1),
    configDir: box.config,
    folder: "/work/app",
    since: new Date("2026-03-01"),
  };
  expect(await scoreProposals(proposals, options)).toMatchObject({
    broken: 2,
    isPartial: false,
    scores: [
      { broken: 1, samples: [{ found: "yarn add '[REDACTED]'" }] },
      { broken: 1 },
      { skipped: "A replay calls no model." },
    ],
  });
  expect(await scoreProposals(proposals, { ...options, signal: AbortSignal.abort() })).toMatchObject({
    broken: 0,
    isPartial: true,
  });
});

test("a correction that keeps coming is proposed as a rule, until one enforces it", async () => {
  const box = new Scratch(rules(HOUSE));
  const prompts = [
    "Stop using emoji.",
    "Fix the cache. No emoji!",
    "Never use yarn.",
    "Don't commit yet.",
    "Don't commit yet.",
  ];
  writeTranscript(box, "a.jsonl", [
    ...prompts.map((text) => promptRow(text)),
    promptRow("Never use yarn.", { isSidechain: true }),
    promptRow("```\nNever use yarn.\n```"),
  ]);
  const { corrections } = await replay(box);
  expect(corrections).toMatchObject([
    { times: 2, wordings: ["Stop using emoji.", "No emoji!"], proposal: { use: ["no-emoji"] } },
  ]);
  expect((await box.copydesk(["replay"])).stdout).toContain("You typed this 2 times");
  box.setRules(corrections[0].proposal);
  expect((await replay(box)).corrections).toEqual([]);
});

test("a large history is shared between threads, and each entry still counts once", async () => {
  const box = new Scratch({
    ...rules(HOUSE),
    nudges: [gate("test-first", { runs: "git commit", not: { passed: "npm test" } })],
  });
  const pad = { ...AT, pad: "x".repeat(200_000) };
  const rows = Array.from({ length: 100 }, (_, i) => [
    replyRow(`Utilize ${i}.`, undefined, {}, pad),
    ...edit("/work/app/a.ts", "1", "2"),
    ...(i % 4 === 0 ? [] : bash("npm test")),
    ...bash("git commit -m A"),
  ]).flat();
  for (const name of ["a.jsonl", "fork.jsonl"]) writeTranscript(box, name, rows);
  expect(await replay(box)).toMatchObject({
    transcripts: 2,
    replies: 100,
    calls: 275,
    broken: 125,
    periods: [{ replies: 100, fixed: 100 }],
    rules: [{ fixed: 100, byPeriod: [100], samples: { length: 5 } }],
    nudges: [{ broken: 25 }],
  });
});
