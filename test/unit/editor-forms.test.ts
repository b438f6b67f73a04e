import { expect, test } from "vitest";
import { changesFor, rebased, switchChanges } from "../../src/editor/page/drafts/changes";
import { copyOf, entryOf, newDraft } from "../../src/editor/page/drafts/draft";
import { readOpenForms, showing, touchedOnly } from "../../src/editor/page/drafts/open-forms";
import { formProblems } from "../../src/editor/page/drafts/problems";
import { kindsFor, sampleFor } from "../../src/editor/page/drafts/samples";
import { asList, asMap, rowsOf } from "../../src/editor/page/drafts/shapes";
import { fileValue, rowFaults, typed } from "../../src/editor/page/drafts/typed";
import { type TaskName, TASKS } from "../../src/editor/page/tasks";
import { filled, RuleEditor } from "../support/rule-editor";
import { HOUSE, rules } from "../support/rules";
import { Scratch } from "../support/scratch";

const start = (task: TaskName) => newDraft(TASKS[task].section, TASKS[task].start, task);
const lines = (...each: string[]) => typed({ lines: each, takesLoneItem: true });

test.each<[TaskName, Record<string, unknown>, string, string | undefined]>([
  ["words", { words: typed({ rows: [["leverage", "use"]] }) }, 'Replaces "leverage" with "use"', "modify"],
  ["words", { words: typed({ lines: ["seamless", ""] }) }, 'Bans "seamless"', "deny"],
  ["stopCommand", { "when.runs": lines("npm publish") }, "Stops `npm publish`", "deny"],
  [
    "stopCommand",
    { "when.runs": lines("git push"), "when.with": lines("--force"), decision: "ask" },
    "Asks before `git push` with `--force`",
    "ask",
  ],
  [
    "protectFiles",
    { "when.writes": lines("db/**/*.{sql,ts}", ".env") },
    "Stops changes to `db/**/*.{sql,ts}` or `.env`",
    "deny",
  ],
  [
    "requireStep",
    { "when.runs": lines("uv run deploy"), "when.not.passed": lines("uv run pytest") },
    "Stops `uv run deploy` unless `uv run pytest` has passed",
    "deny",
  ],
  [
    "hideSecrets",
    {},
    "Hides API keys, tokens and passwords in replies, chat messages, your prompts and the output of tools",
    "modify",
  ],
  [
    "remindMe",
    { message: "Back up.", "when.asked": "deploy|ship" },
    'Reminds you "Back up." when your last prompt says "deploy" or "ship"',
    "allow",
  ],
  ["tellClaude", { message: "Be brief." }, 'Tells Claude "Be brief." with each prompt', "allow"],
  ["askModel", { question: "Is it rude?" }, 'Asks a model "Is it rude?"', "unknown"],
  ["runScript", { path: "/x.mjs" }, "Runs `/x.mjs` on each reply, before you read it", undefined],
])(
  "the short form %s with %j makes a valid entry, acts on its own sample, and opens again",
  async (task, fields, sentence, decision) => {
    const editor = new RuleEditor(new Scratch("{}"));
    const draft = filled(start(task), fields);
    const page = await editor.page();
    const entry = entryOf(draft, page);
    const event = entry.pattern === "gate" ? "PreToolUse" : "UserPromptSubmit";
    const preview = await editor.preview(
      draft,
      sampleFor(kindsFor(draft.section, { event, ...entry }), entry),
    );
    expect(formProblems(draft, page, false)).toEqual({ missing: [], rows: [] });
    expect([preview.problems, preview.entry?.sentence, preview.result?.decision]).toEqual([
      [],
      sentence,
      decision,
    ]);
    if (draft.section === "nudges") expect(preview.result?.nudges).toHaveLength(1);

    await editor.save(draft);
    const [listed] = (await editor.page()).state.entries;
    expect([listed.sentence, listed.problems, (await editor.edit(listed.id)).task]).toEqual([
      sentence,
      [],
      task,
    ]);
  },
);

test("stopping a command names it as a condition, and the message follows it", async () => {
  const editor = new RuleEditor(new Scratch("{}"));
  expect(formProblems(start("stopCommand"), await editor.page(), true).missing).toEqual([
    "Name the command to stop.",
  ]);
  const gate = {
    id: "stop-npm-publish",
    pattern: "gate",
    when: { runs: "npm publish" },
    message: "Do not run `npm publish`.",
  };
  expect(await editor.save(filled(start("stopCommand"), { "when.runs": lines("npm publish") }))).toEqual({
    nudges: [gate],
  });
  const { nudges } = await editor.save(filled(await editor.edit(gate.id), { "when.runs": lines("yarn") }));
  expect(nudges).toEqual([{ ...gate, when: { runs: "yarn" }, message: "Do not run `yarn`." }]);
});

test("rows that saving would drop are named, and a list and a map swap without loss", () => {
  const rows = typed({
    rows: [
      ["a", "1"],
      ["", "2"],
      ["a ", "3"],
      ["b", ""],
      ["", ""],
    ],
  });
  expect(rowFaults({ words: rows })).toEqual([
    expect.stringContaining('Row 2 has "2"'),
    expect.stringContaining('Rows 1 and 3 both have "a"'),
  ]);
  expect(fileValue(asList({ a: "1", b: "2" }))).toEqual(["a", "b"]);
  expect(rowsOf(asMap(asList(rows)))).toEqual(rowsOf(rows));
  expect(fileValue({ when: { runs: lines("", " ") }, limit: typed({ number: "-1" }) })).toEqual({
    limit: -1,
  });
});

test("changing the check keeps its words for a change back, and does not save them with the other", async () => {
  const editor = new RuleEditor(new Scratch(rules({ ...HOUSE, note: 1 })));
  const asRegex = filled(await editor.edit("house"), { check: "regex", pattern: "x" });
  const page = await editor.page();
  expect(entryOf(asRegex, page)).toEqual({ id: "house", check: "regex", pattern: "x", note: 1 });
  expect(entryOf(filled(asRegex, { check: "words" }), page)).toEqual({ ...HOUSE, note: 1 });
});

test("a changed pair of a pack's rule is saved alone, and survives the pack being switched off", async () => {
  const editor = new RuleEditor(new Scratch({ use: ["plain-speech"] }));
  const id = "plain-speech/short-words";
  const draft = await editor.edit(id);
  const { utilize, ...others } = draft.value.words as Record<string, string>;
  const [removed] = Object.keys(others);
  const words = { ...others, utilize: "employ", [removed]: undefined };
  const change = { id, wordChanges: { utilize: "employ", [removed]: null } };
  expect((await editor.save(filled(draft, { words: JSON.parse(JSON.stringify(words)) }))).rules).toEqual([
    change,
  ]);
  expect((await editor.preview(undefined, { kind: "response", text: "We utilize it." })).result?.after).toBe(
    "We employ it.",
  );
  expect(editor.apply(switchChanges(await editor.entry(id), false, await editor.page())).rules).toEqual([
    { ...change, enabled: false },
  ]);
  expect(editor.apply(switchChanges(await editor.entry(id), true, await editor.page())).rules).toEqual([
    change,
  ]);

  editor.apply([{ kind: "set", path: ["use"], value: [] }]);
  expect(await editor.entry(id)).toMatchObject({
    problems: [],
    reach: { text: expect.stringContaining("pack plain-speech is off") },
  });
  expect((await editor.service.overview(editor.file.folder)).mistakes).toBe(0);
  expect((await editor.save(filled(await editor.edit(id), { words: { ...others, utilize } }))).rules).toEqual(
    [],
  );
});

test("a pack's gate that asks can be made to stop", async () => {
  const editor = new RuleEditor(new Scratch({ use: ["safe-shell"] }));
  const { nudges } = await editor.save(filled(await editor.edit("safe-shell/sudo"), { decision: undefined }));
  expect(nudges).toEqual([{ id: "safe-shell/sudo", decision: "deny" }]);
});

test("a form whose entry changed in the file is not saved over it, until the user says so", async () => {
  const box = new Scratch(rules(HOUSE));
  const editor = new RuleEditor(box);
  const draft = filled(await editor.edit("house"), { reason: "Mine." });
  box.setRules(rules({ ...HOUSE, reason: "Theirs." }));
  expect(changesFor(draft, await editor.page())).toBeUndefined();
  expect((await editor.save(rebased(draft, await editor.page()))).rules).toEqual([
    { ...HOUSE, reason: "Mine." },
  ]);
});

test("a copy has a name of its own, and neither the lock nor the source", async () => {
  const editor = new RuleEditor(new Scratch(rules({ ...HOUSE, locked: true, source: "CLAUDE.md:1" })));
  const { rules: saved } = await editor.save(copyOf(await editor.entry("house"), await editor.page()));
  expect(saved[1]).toEqual({ ...HOUSE, id: "house-2" });
});

test("opening a form keeps the others that were typed in, through a reload too", async () => {
  const editor = new RuleEditor(new Scratch(rules(HOUSE)));
  const typedIn = filled(await editor.edit("house"), { words: typed({ rows: [["", "half"]] }) });
  const forms = [start("remindMe"), typedIn, start("words")].reduce(showing, readOpenForms());
  const reloaded = readOpenForms(JSON.stringify(touchedOnly(forms)));
  expect(showing(reloaded, await editor.edit("house"))).toMatchObject({
    shown: typedIn.key,
    drafts: [{ value: typedIn.value }],
  });
  expect(readOpenForms('{"version":99,"drafts":[1]}').drafts).toEqual([]);
});

test.each<[object, string]>([
  [{ check: "regex", pattern: "(a" }, "put \\ before it."],
  [{ check: "max-words", limit: typed({ number: "-1" }) }, '"Limit" must be at least 1.'],
  [{ check: "max-words", limit: typed({ number: "ten" }) }, '"Limit" must be a number.'],
  [{ check: "max-words" }, '"Limit" is empty. Fill it in.'],
  [
    { check: "words", words: ["a"], action: "fix" },
    "Give each word a replacement, or choose another action.",
  ],
  [{ check: "regex", pattern: "a", action: "fix" }, 'Add "Replace with"'],
  [{ check: "emoji", action: "words" }, '"Action" cannot be "words"'],
  [{ pattern: "gate", message: "No.", run: "npm publish" }, 'stop with "Claude runs" in "When"'],
])("the mistake in %j is worded for a form", async (value, message) => {
  const editor = new RuleEditor(new Scratch("{}"));
  const { problems } = await editor.preview(newDraft("check" in value ? "rules" : "nudges", { ...value }));
  expect(problems.map((each) => each.message)).toEqual([expect.stringContaining(message)]);
});
