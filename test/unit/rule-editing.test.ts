import { expect, test } from "vitest";
import { BRIDGE, MOD } from "../../src/agents/claude/capabilities";
import { appendItem } from "../../src/config/jsonc/lists";
import { readPageMessage } from "../../src/editor/page-message";
import { withChanges } from "../../src/editor/service/changes";
import { RuleEditing } from "../../src/editor/service/rule-editing";
import { reachOfRule } from "../../src/engine/reach";
import { configOf } from "../support/cases";
import { HOUSE, KEYS, NO_FLATTERY, rules } from "../support/rules";
import { Scratch } from "../support/scratch";

test.each([
  [HOUSE, "full", "partial"],
  [NO_FLATTERY, "full", "partial"],
  [{ ...KEYS, on: ["display", "file"] }, "full", "full"],
  [{ ...HOUSE, on: "prompt" }, "full", "none"],
  [{ ...NO_FLATTERY, on: "display" }, "none", "none"],
  [{ id: "a", check: "append", text: "Bye" }, "full", "none"],
  [{ id: "a", check: "judge", question: "Rude?" }, "full", "none"],
  [{ id: "a", check: "max-words", limit: 9, on: "commit" }, "none", "none"],
])("the reach of %j is %s on the mod and %s on the bridge", (rule, ...levels) => {
  const [made] = configOf(rules(rule)).rules;
  expect([MOD, BRIDGE, undefined].map((route) => reachOfRule(made, route).level)).toEqual([
    ...levels,
    "none",
  ]);
});

test.each([
  null,
  { type: "run" },
  { type: "openLayer", layer: "../x" },
  { type: "change", version: 1, changes: [{ kind: "set", path: [] }] },
])("the page's message %j is refused", (message) =>
  expect(() => readPageMessage(message)).toThrow("does not know"),
);

test.each(['{ "rules": [', '{ "rules": {} }', '{ "rules": [], "rules": [] }', "[]"])(
  "%j is not edited",
  (text) => {
    expect(() => withChanges(text, [{ kind: "append", path: ["rules"], value: HOUSE }])).toThrow(
      "Fix the file as text",
    );
  },
);

test("a second handler joins a lone one, whose comment stays", () => {
  expect(appendItem('{ "E": { /* c */ "a": 1 } }', ["E"], { b: 2 })).toBe(
    '{ "E": [{ /* c */ "a": 1 }, { "b": 2 }] }',
  );
});

test("trust is given only to what the page was shown", async () => {
  const box = new Scratch();
  const path = box.write(".claude/copydesk.json", { hooks: { PreResponse: { command: "sh check.sh" } } });
  box.write("check.sh", "true");
  const [editing, open] = [
    new RuleEditing(box.config),
    { configDir: box.config, path, text: box.read(path) },
  ];
  const { waiting, entries, layer } = await editing.view(open);
  expect([layer, entries[0].reach.text]).toEqual(["project", "Waiting for your trust."]);
  box.write("check.sh", "false");
  await expect(editing.trust(open, waiting?.hash ?? "")).rejects.toThrow("changed in the meantime");
  await editing.trust(open, (await editing.view(open)).waiting?.hash ?? "");
  expect((await editing.view(open)).waiting).toBeUndefined();
});
