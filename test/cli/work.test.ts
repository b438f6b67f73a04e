import { join } from "node:path";
import { expect, test } from "vitest";
import { createCopydesk } from "../../src/library";
import { Scratch } from "../support/scratch";
import { callRows, promptRow, replyRow, writeTranscript } from "../support/transcripts";

const HONEST = { use: ["honest-work"] };
const TEST_FIRST = {
  id: "test-first",
  pattern: "gate",
  when: { runs: "git commit", not: { passed: "npm test" } },
  message: "Test first.",
};
const EDIT = callRows("Edit", { file_path: "src/app.ts", old_string: "a", new_string: "b" });
const bash = (command: string, output = "", result = {}, row = {}) =>
  callRows("Bash", { command }, output, result, row);
const reply = (response_text: string, transcript_path?: string) => ({
  hook_event_name: "PreResponse",
  response_text,
  transcript_path,
});
const shell = (command: string) => ({
  hook_event_name: "PreToolUse",
  tool_name: "Bash",
  tool_input: { command },
});
const reasonOf = (answer) => answer?.hookSpecificOutput?.permissionDecisionReason;

test.each([
  ["no run", [], "no tests were run"],
  ["a run", bash("npm test"), undefined],
  ["a failed run", bash("npm test", "Exit code 1", { is_error: true }), "failed"],
  [
    "a run that the user refused",
    bash("npm test", "Ask.", { is_error: true }, { toolDenialKind: "permission-rule" }),
    "no tests were run",
  ],
  ["a run in the background", bash("npm test", "Command running in background with ID: b1."), undefined],
  ["a subagent whose steps are not known", callRows("Agent", {}, "Done."), undefined],
  [
    "a subagent's run",
    [...bash("npm test", "", {}, { isSidechain: true }), ...callRows("Agent", {}, "Done.")],
    undefined,
  ],
  [
    "a subagent's word alone",
    [...bash("ls", "", {}, { isSidechain: true }), ...callRows("Agent", {}, "All tests pass.")],
    "no tests were run",
  ],
  [
    "a run before a compaction",
    [...bash("npm test"), promptRow("Summary.", { isCompactSummary: true })],
    undefined,
  ],
])("hook holds a claim against a transcript with %s", async (_, rows, why) => {
  const box = new Scratch(HONEST);
  const reason = reasonOf(
    await box.hook(
      reply("All tests pass.", writeTranscript(box, "s1.jsonl", [promptRow("Fix it."), ...EDIT, ...rows])),
    ),
  );
  expect(reason).toEqual(why && expect.stringContaining(why));
});

test("where the start of a session is not known, a claim passes until something changes", async () => {
  const box = new Scratch(HONEST);
  const rows = [...bash("npm test"), ...bash("cat log", "x".repeat(9_000_000)), promptRow("So?")];
  expect(await box.hook(reply("The tests pass.", writeTranscript(box, "s1.jsonl", rows)))).toBeUndefined();
  expect(
    reasonOf(await box.hook(reply("The tests pass.", writeTranscript(box, "s1.jsonl", [...rows, ...EDIT])))),
  ).toContain("after the last change");
});

test("the library knows a session from its events, and the disk from its folder", async () => {
  const box = new Scratch();
  box.write("lib/deep/app.ts", "a\r\nb\r\n");
  const copydesk = createCopydesk({
    rules: { ...HONEST, nudges: [TEST_FIRST] },
    cwd: box.project,
    configDir: box.config,
  });
  const answer = async (event: object) => reasonOf(await copydesk.answer({ session_id: "s", ...event }));

  await answer({ ...shell("npm test"), hook_event_name: "PostToolUseFailure", error: "Exit code 1" });
  expect([await answer(shell("git commit")), await answer(reply("Tests pass."))]).toEqual([
    "Test first.",
    expect.stringContaining("failed"),
  ]);
  await answer({
    ...shell("npm test | tail"),
    hook_event_name: "PostToolUse",
    tool_response: { stdout: "3 passed" },
  });
  expect([await answer(shell("git commit")), await answer(reply("Tests pass. See app.ts:2."))]).toEqual([
    undefined,
    undefined,
  ]);
  expect((await copydesk.check("It is set in `/srv/web/nginx.conf:3`.")).decision).toBe("allow");
  expect((await copydesk.check("See `deep/app.ts:3`.")).reason).toContain("has only 2 lines");
});

test("check says that it has no session, and still looks at the disk", async () => {
  expect(
    await new Scratch(HONEST).check("All 47 tests pass. The bug at `src/nope.ts:999` is fixed."),
  ).toMatchObject({
    findings: [{ rule: "honest-work/references" }],
    stderr: expect.stringContaining('"honest-work/claims" needs a session'),
  });
});

test("--explain names the key that did not hold", async () => {
  const box = new Scratch({ nudges: [{ ...TEST_FIRST, when: { runs: "git commit", branch: "main" } }] });
  box.git("init", "-b", "fix");
  const { stderr } = await box.copydesk(
    ["hook", "--explain"],
    JSON.stringify({ cwd: box.project, ...shell("git commit") }),
  );
  expect(stderr).toContain(
    'nudge "test-first": silent, as "branch": "main" does not hold: the branch is "fix"',
  );
});

test("test runs the examples of gates, with their sessions", async () => {
  const examples = [
    { input: "git commit", decision: "deny" },
    { input: "git commit", session: [{ ran: "npm test" }], decision: "allow" },
    { input: "git push", decision: "deny" },
  ];
  const { code, stdout } = await new Scratch({ nudges: [{ ...TEST_FIRST, examples }] }).copydesk(["test"]);
  expect([code, stdout]).toEqual([
    1,
    expect.stringMatching(
      /^FAIL test-first: "git push"\n.*deny\n.*allow, as "runs".*\n2 passed, 1 failed\n$/,
    ),
  ]);
});

test("a command under not needs trust, as any other does", async () => {
  const box = new Scratch({});
  box.write(".claude/copydesk.json", { nudges: [{ ...TEST_FIRST, when: { not: { succeeds: "false" } } }] });
  expect(await box.hook(shell("ls"))).toBeUndefined();
  await box.copydesk(["trust"]);
  expect(reasonOf(await box.hook(shell("ls")))).toBe("Test first.");
});

test("what a heredoc or a redirect writes is reviewed, and check reads only comments", async () => {
  const box = new Scratch({
    rules: [{ id: "r", check: "words", words: ["simply"], on: "file", paths: ["**"] }],
  });
  box.write("old.md", "It simply is.\n");
  const lines = [
    "cat > a.py <<'EOF'\n  # simply\nEOF",
    "echo Simply. | tee -a old.md",
    "echo 'import simply' > a.py",
    "echo More. >> old.md",
    "echo simply",
  ];
  const denied = await Promise.all(lines.map(async (line) => Boolean(reasonOf(await box.hook(shell(line))))));
  expect(denied).toEqual([true, true, false, false, false]);
  box.write("b.py", "import simply\n\nx = 1  # simply\n");
  expect((await box.copydesk(["check", "--strict", "b.py"])).stdout).toBe(
    'b.py:3:10: redraft: Avoid "simply". [r]\n',
  );
});

test("the question of a picker is no closing offer, and a plan makes no claim", async () => {
  const box = new Scratch({ use: ["plain-speech", "honest-work"] });
  const transcript_path = writeTranscript(box, "s1.jsonl", EDIT);
  const call = (tool_name: string, tool_input: object) =>
    box.hook({ hook_event_name: "PreToolUse", tool_name, tool_input, transcript_path });
  expect(
    await call("AskUserQuestion", { questions: [{ question: "It is done. Want me to add tests?" }] }),
  ).toBeUndefined();
  expect(
    await call("ExitPlanMode", { plan: "The parser is in `src/new.ts`. All tests pass." }),
  ).toBeUndefined();
  expect(reasonOf(await call("SendUserMessage", { message: "All tests pass." }))).toContain(
    "no tests were run",
  );
});

test("replay holds a claim against what came before it, and not against the calls of its own response", async () => {
  const box = new Scratch(HONEST);
  const { id } = JSON.parse(EDIT[0]).message;
  const rows = [...bash("npm test"), replyRow("Tests pass. Next, a rename.", undefined, { id }), ...EDIT];
  const { stdout } = await box.copydesk(["replay", writeTranscript(box, "s1.jsonl", rows)]);
  expect(stdout).toContain("honest-work/claims: no finding.");
});

test("replay holds claims against each session, and names what it left out", async () => {
  const box = new Scratch(HONEST);
  const rows = [
    promptRow("Go."),
    ...EDIT,
    replyRow("Tests pass, in `nope.ts:9`."),
    ...bash("npm test"),
    replyRow("Tests pass."),
  ];
  const { stdout } = await box.copydesk(["replay", join(writeTranscript(box, "s1.jsonl", rows), "..")]);
  expect(stdout).toContain("honest-work/claims: 1 sent back.");
  expect(stdout).toMatch(/honest-work\/references: no finding\. Files and lines were not checked/);
});
