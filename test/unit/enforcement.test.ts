import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/engine/limits";
import { instructionFileAt } from "../../src/runtime/instructions/files";
import { RuleStore } from "../../src/runtime/rules/rule-store";
import { giveTrust } from "../../src/runtime/rules/trust-request";
import { Enforcement } from "../../src/vscode/enforce/enforcement";
import { lineMarks } from "../../src/vscode/enforce/line-marks";
import { Assessor } from "../../src/vscode/enforce/states";
import { Scratch } from "../support/scratch";
import { promptRow, writeTranscript } from "../support/transcripts";

function listIn(box: Scratch) {
  const enforcement = new Enforcement(box.config);
  const list = (file?: string) => enforcement.list({ folder: box.project, file, unsaved: {} });
  return {
    enforcement,
    list,
    states: async () => (await list()).rows.map(({ state }) => state),
    enforceAll: async () => enforcement.enforce((await list()).rows.map(({ key }) => key)),
    async labels(text: string, isWorking = true) {
      const file = instructionFileAt(join(box.project, "CLAUDE.md"), box.config);
      return lineMarks(await new Assessor(box.config).assess(file, text), isWorking).map(
        ({ label }) => label,
      );
    },
  };
}

test("the user's instructions go into the user's rule file, and a project's into its own", async () => {
  const box = new Scratch();
  box.write(join(box.config, "CLAUDE.md"), "- No emoji.\n");
  box.write("CLAUDE.md", "- Never use yarn.\n");
  const { states, enforceAll } = listIn(box);
  expect(await states()).toEqual(["ready", "ready"]);
  await enforceAll();
  expect(await states()).toEqual(["enforced", "enforced"]);
  expect(
    [box.read(box.ruleFile), box.read(".claude/copydesk.json")].map((text) => /yarn/.test(text)),
  ).toEqual([false, true]);
});

test("a saved rule is not called enforced while Copydesk is off, or another file switches it off", async () => {
  const box = new Scratch();
  const text = "- Never use yarn.\n";
  box.write("CLAUDE.md", text);
  const { enforceAll, labels } = listIn(box);
  const [{ changes }] = await enforceAll();
  expect([await labels(text), await labels(text, false)]).toEqual([
    ["✓ Enforced"],
    ["⚠ Not enforced: Copydesk is off"],
  ]);
  expect(await labels(`${text.trim()} Prefer small functions.`)).toEqual(["✓ Partly enforced"]);
  box.write(".claude/copydesk.local.json", { nudges: changes.map(({ id }) => ({ id, enabled: false })) });
  await giveTrust(box.config, await new RuleStore(box.config).load(box.project));
  expect(await labels(text)).toEqual(["⚠ Not enforced: its rule is not in force"]);
});

test("a row that is no longer in the list is not saved", async () => {
  const box = new Scratch();
  box.write("CLAUDE.md", "- Never use yarn.\n");
  const { enforcement, list } = listIn(box);
  const [{ key }] = (await list()).rows;
  box.write("CLAUDE.md", "- Never use npm.\n");
  await list();
  await expect(enforcement.enforce([key])).rejects.toThrow("nothing was saved");
  expect(existsSync(join(box.project, ".claude"))).toBe(false);
});

test("a file that is too large is named, and the others are listed, with one from a folder below", async () => {
  const box = new Scratch();
  box.write("AGENTS.md", "x".repeat(LIMITS.instructionFile + 1));
  const nested = box.write("packages/web/CLAUDE.md", Buffer.from("\ufeff- Never use yarn.\r\n", "utf16le"));
  expect(await listIn(box).list(nested)).toMatchObject({
    problems: [expect.stringMatching(/AGENTS\.md is larger than the limit/)],
    rows: [{ origin: "packages/web/CLAUDE.md:1", savedIn: "packages/web/.claude/copydesk.json" }],
  });
});

test("a copy of an instruction in another file adds no row", async () => {
  const box = new Scratch();
  for (const name of ["CLAUDE.md", "AGENTS.md"]) box.write(name, "- Never use yarn.\n");
  expect((await listIn(box).list()).rows).toMatchObject([{ origin: "CLAUDE.md:1" }]);
});

test("a correction about a command stays in the project where it was typed, and one about writing holds everywhere", async () => {
  const box = new Scratch();
  const twice = (text: string, cwd: string) =>
    [1, 2].map(() => promptRow(text, { cwd, timestamp: new Date().toISOString() }));
  writeTranscript(box, "here.jsonl", twice("Stop using yarn.", box.project));
  const other = join(box.root, "other");
  writeTranscript(box, "there.jsonl", [
    ...twice("Stop using npm.", other),
    ...twice("Stop using emoji.", other),
  ]);
  const { enforcement, list } = listIn(box);
  await list();
  await enforcement.count(() => undefined);
  expect((await list()).rows).toMatchObject([
    {
      text: "Stop using emoji.",
      savedIn: expect.stringMatching(/home\/\.claude\/copydesk\.json$/),
      isSuggested: false,
    },
    { text: "Stop using yarn.", savedIn: ".claude/copydesk.local.json", isSuggested: false },
  ]);
});
