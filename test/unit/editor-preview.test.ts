import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { AuditEntry, Sample } from "../../src/editor/messages";
import { headlineOf } from "../../src/editor/page/activity/headline";
import { packGuides } from "../../src/editor/service/packs";
import { HANDLER_EVENTS } from "../../src/engine/handlers/handler";
import { RuleEditor } from "../support/rule-editor";
import { HOUSE, rules } from "../support/rules";
import { Scratch } from "../support/scratch";
import { callRows, replyRow, writeTranscript } from "../support/transcripts";

const REPLY: Sample = { kind: "response", text: "We utilize it." };
const gate = (id: string, when: object, keys = {}) => ({
  id,
  pattern: "gate",
  when,
  message: "No.",
  ...keys,
});

async function trust(editor: RuleEditor) {
  await editor.service.trust(editor.file, (await editor.page()).state.waiting?.hash ?? "");
}

test("the list, the preview and Replay agree on a later layer, before and after it is trusted", async () => {
  const box = new Scratch(rules(HOUSE));
  box.write(".claude/copydesk.json", rules({ id: "house", enabled: false }));
  writeTranscript(box, "a.jsonl", [replyRow(REPLY.text)]);
  const editor = new RuleEditor(box);
  const seen = async () => [
    (await editor.entry("house")).reach.text,
    (await editor.preview(undefined, REPLY)).result?.decision,
    (await editor.service.replay(editor.file, { changes: [], isForProject: false }, () => {})).fixed,
  ];
  expect((await editor.page()).state.waiting?.changes[0].parts[0].label).toContain("switches off your rule");
  expect(await seen()).toEqual([expect.stringContaining("It applies as it was"), "modify", 1]);
  await trust(editor);
  expect(await seen()).toEqual(["Switched off.", "allow", 0]);
});

test("an entry says which package it comes from and that it is locked, and a change waits as a diff", async () => {
  const box = new Scratch("{}");
  box.write("node_modules/acme-rules/package.json", { name: "acme-rules" });
  const policy = box.write("node_modules/acme-rules/copydesk.json", rules({ ...HOUSE, locked: true }));
  const editor = new RuleEditor(box, box.write(".claude/copydesk.json", { extends: ["acme-rules"] }));
  await trust(editor);
  expect(await editor.entry("house")).toMatchObject({
    origins: ["acme-rules"],
    lockedIn: "acme-rules",
    isEditable: false,
  });
  expect((await new RuleEditor(box, policy).page()).state).toMatchObject({
    isRead: true,
    entries: [{ isEditable: true }],
  });
  box.write(policy, rules({ ...HOUSE, locked: true, reason: "New." }));
  expect((await editor.page()).state.waiting?.changes[0].diff).toMatch(/^\+.*"reason": "New\."/m);
});

test("an entry says when its instruction has changed", async () => {
  const box = new Scratch("{}");
  box.write("CLAUDE.md", "Use tabs.\n");
  const path = box.write(".claude/copydesk.json", {
    nudges: [gate("g", { runs: "yarn" }, { source: "CLAUDE.md:1", sourceHash: "old" })],
  });
  expect((await new RuleEditor(box, path).entry("g")).changedInstruction).toMatchObject({
    line: 1,
    message: expect.stringContaining("has changed"),
  });
});

test.each<[Sample, string, string?]>([
  [{ kind: "command", text: "cd pkg && npm publish" }, "Stopped"],
  [{ kind: "command", text: "ls" }, "Allowed"],
  [{ kind: "command", text: "git commit -m Fix" }, "You are asked first"],
  [{ kind: "command", text: "git commit -m Fix", passed: ["npm test"] }, "Allowed"],
  [
    { kind: "command", text: "git commit -m 'Utilize it'" },
    "Sent back to Claude, with this reason",
    'Write "Use"',
  ],
  [{ kind: "command", text: "git push", branch: "main" }, "Stopped"],
  [{ kind: "file", path: "db/1.sql", text: "" }, "Stopped"],
  [{ kind: "file", path: "db/2.sql", text: "" }, "Allowed"],
  [
    { kind: "file", path: "a.md", text: "Utilize it." },
    "Sent back to Claude, with this reason",
    'Write "Use"',
  ],
  [{ kind: "file", path: "a.ts", text: "utilize()" }, "Allowed"],
  [{ kind: "tool", text: "mcp__db__drop" }, "Stopped"],
])("trying %j gives: %s", async (sample, outcome, reason = "") => {
  const nudges = [
    gate("publish", { runs: "npm publish" }),
    gate("tests", { runs: "git commit", not: { passed: "npm test" } }, { decision: "ask" }),
    gate("main", { runs: "git push", branch: "main" }),
    gate("db", { writes: "db", exists: true }),
    gate("mcp", { tool: "mcp__db__*" }),
  ];
  const box = new Scratch({ ...rules({ ...HOUSE, on: ["file", "commit"] }), nudges });
  box.write("db/1.sql", "");
  const { result } = await new RuleEditor(box).preview(undefined, sample);
  expect(result).toMatchObject({ outcome, after: expect.stringContaining(reason) });
});

test("a preview runs nothing, and shows nothing that it did not run as a pass", async () => {
  const judge = {
    id: "rude",
    check: "judge",
    question: "Rude?",
    command: "touch ran",
    examples: [{ input: "Hi.", decision: "allow" }],
  };
  const nudges = [gate("g", { runs: "ls", succeeds: "touch ran" }, { run: "touch ran" })];
  const box = new Scratch({
    ...rules(judge, HOUSE),
    nudges,
    hooks: { PreResponse: { command: "touch ran" } },
  });
  const editor = new RuleEditor(box);
  const { result, entry } = await editor.preview(await editor.edit("rude"), REPLY);
  expect(result).toMatchObject({
    decision: "unknown",
    caveats: [
      expect.stringContaining("rude was not run"),
      expect.stringContaining("handler touch was not run"),
    ],
  });
  expect(entry).toMatchObject({ runs: ["touch ran"], grades: [{ status: "not run" }] });
  expect((await editor.preview(undefined, { kind: "command", text: "ls" })).result?.caveats).toHaveLength(2);
  expect(await editor.service.exampleScores(editor.file)).toEqual([]);
  expect((await editor.page()).state.entries.map(({ runsCommand }) => runsCommand)).toEqual([
    true,
    false,
    true,
    true,
  ]);
  expect(existsSync(join(box.project, "ran"))).toBe(false);
});

test("a gate's examples are graded, and a sample makes one", async () => {
  const examples = [
    { input: "yarn add x", decision: "deny" },
    { input: "ls", decision: "deny" },
  ];
  const editor = new RuleEditor(new Scratch({ nudges: [gate("g", { runs: "yarn" }, { examples })] }));
  expect(
    (await editor.preview(await editor.edit("g"), { kind: "command", text: "npm i" })).entry,
  ).toMatchObject({
    grades: [{ status: "passes" }, { status: "fails", note: "It is now allowed." }],
    example: { input: "npm i", decision: "allow" },
    silence: "This rule does not fire, because the call runs no such program.",
  });
  expect(await editor.service.exampleScores(editor.file)).toEqual([
    { section: "nudges", id: "g", passed: 1, total: 2 },
  ]);
});

test("Replay counts gates, and can keep to the project", async () => {
  const box = new Scratch({ nudges: [gate("g", { runs: "yarn" })] });
  const yarnIn = (cwd: string) => callRows("Bash", { command: "yarn" }, "", {}, { cwd });
  writeTranscript(box, "a.jsonl", yarnIn(box.project));
  writeTranscript(box, "b.jsonl", yarnIn("/elsewhere"));
  const editor = new RuleEditor(box);
  const count = async (isForProject: boolean) =>
    (await editor.service.replay(editor.file, { changes: [], isForProject }, () => {})).nudges[0].broken;
  expect([await count(false), await count(true)]).toEqual([2, 1]);
});

test("every pack really changes or stops its sample", async () => {
  for (const { name, entries, sample } of await packGuides()) {
    expect([entries.length > 0, sample.after !== "", sample.after !== sample.before], name).toEqual([
      true,
      true,
      true,
    ]);
    expect(sample.outcome, name).toMatch(/^(?:After|Stopped|Sent back)/);
  }
});

test.each(HANDLER_EVENTS)("the template for %s works as it is", async (event) => {
  const editor = new RuleEditor(new Scratch("{}"));
  const { written: path } = await editor.service.createScript(editor.file, event);
  const { outcome, text, stderr } = await editor.run({ event, type: "module", path }, "TODO: it.");
  expect(outcome).not.toContain("failed");
  expect(text ?? stderr).toBeTruthy();
});

test("a script's standard error is shown, and a project's script runs only once it is trusted", async () => {
  const box = new Scratch("{}");
  const entry = { event: "PreResponse", command: "echo Oops. >&2; exit 3" };
  const editor = new RuleEditor(
    box,
    box.write(".claude/copydesk.json", { hooks: { PreResponse: { command: "true" } } }),
  );
  const run = (each: object) => editor.run(each, "Hi.");
  await expect(run(entry)).rejects.toThrow("waits for your trust");
  await trust(editor);
  expect(await run(entry)).toMatchObject({
    outcome: "The script failed: it exited with code 3",
    stderr: "Oops.\n",
  });
  expect(await run({ id: "n", pattern: "inject", run: "echo Out." })).toMatchObject({ stdout: "Out.\n" });

  const paths = [
    await editor.service.createScript(editor.file, "PreResponse"),
    await editor.service.createScript(editor.file, "PreResponse"),
  ];
  expect(paths.map(({ written }) => written)).toEqual([
    ".claude/hooks/copydesk-handler.mjs",
    ".claude/hooks/copydesk-handler-2.mjs",
  ]);
  box.write(paths[0].path, "export default () => missing;");
  expect((await run({ event: "PreResponse", type: "module", path: paths[0].written })).stderr).toContain(
    "missing is not defined",
  );
});

test("an entry is opened in the file that has it, in whichever project it fired", async () => {
  const box = new Scratch({ ...rules(HOUSE), use: ["no-emoji"] });
  const other = box.write(join(box.root, "other/.claude/copydesk.json"), {
    nudges: [gate("g", { runs: "yarn" })],
  });
  const { service, file } = new RuleEditor(box);
  const cwd = join(box.root, "other");
  expect(await service.locate(file, ["nudges"], "g", cwd)).toEqual({ section: "nudges", path: other });
  expect(await service.locate(file, ["rules", "hooks"], "no-emoji/emoji", cwd)).toEqual({
    section: "rules",
    path: file.path,
  });
  await expect(service.locate(file, ["nudges"], "g")).rejects.toThrow('no rule named "g"');
});

test.each<[object, string]>([
  [{ channel: "nudge", gate: "ask", subject: "x" }, "Asked you about"],
  [{ channel: "nudge", gate: "deny", subject: "x" }, "Denied"],
  [{ channel: "nudge", findings: [{ message: "It asked the user." }] }, "Asked you about a call or a prompt"],
  [{ findings: [{ action: "redraft" }] }, "Sent a reply back for a redraft"],
  [{ findings: [{ action: "redraft" }, { action: "block" }] }, "Blocked a reply"],
])("Activity words %j as: %s", (entry, headline) => {
  expect(
    headlineOf({ channel: "response", decision: "deny", findings: [], ...entry } as unknown as AuditEntry),
  ).toBe(headline);
});

test("a judge is tried through its command, and a failure is no pass", async () => {
  const editor = new RuleEditor(new Scratch("{}"));
  const ask = (command: string) => editor.run({ id: "j", check: "judge", question: "Rude?", command }, "Hi.");
  const answering = (verdict: string) => `echo "$(grep -o 'VERDICT-[[:alnum:]]*' | tail -1): ${verdict}"`;
  expect(await ask(answering("YES It is curt."))).toMatchObject({ decision: "deny", text: "It is curt." });
  expect(await ask(answering("NO"))).toMatchObject({ decision: "allow" });
  expect(await ask("exit 1")).toMatchObject({ decision: "deny", outcome: "The model gave no answer" });
});
