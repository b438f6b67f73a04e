import { expect, test } from "vitest";
import { Scratch } from "../support/scratch";

function withOtherTools(box: Scratch) {
  box.write(
    ".claude/hookify.rm.local.md",
    "---\nname: no-rm\nevent: bash\naction: block\npattern: rm\\s+-rf\n---\nUse trash.\n",
  );
  box.write(
    ".claude/hookify.log.local.md",
    "---\nname: no-log\nevent: file\naction: block\npattern: console\\.log\\(\n---\nUse the logger.\n",
  );
  box.write("styles/House/Terms.yml", "extends: substitution\nignorecase: true\nswap:\n  utilize: use\n");
  box.write("styles/House/Length.yml", "extends: occurrence\nmax: 25\n");
  return box;
}

test("import prints a rule file that works, and lists what it left out", async () => {
  const box = withOtherTools(new Scratch());
  const { code, stdout, stderr } = await box.copydesk(["import", "--fix", ".claude", "styles"]);
  expect([code, stderr]).toEqual([
    0,
    expect.stringMatching(/Length.yml: not converted: It extends "occurrence".*\n3 entries/),
  ]);
  box.setRules(stdout);
  const denial = async (tool_name: string, tool_input: object) =>
    (await box.hook({ hook_event_name: "PreToolUse", tool_name, tool_input }))?.hookSpecificOutput
      .permissionDecisionReason;
  expect((await box.check("Utilize it.")).text).toBe("Use it.");
  expect(await denial("Bash", { command: "RM -rf build" })).toBe("Use trash.");
  expect(await denial("Write", { file_path: "src/a.ts", content: "console.log(1)" })).toContain(
    "Use the logger.",
  );
  expect(await denial("Bash", { command: "ls" })).toBeUndefined();
});

test("--into keeps the file's comments, adds nothing twice, and spares a broken file", async () => {
  const box = withOtherTools(new Scratch('// Mine.\n{ "use": ["secrets"] }\n'));
  const run = () => box.copydesk(["import", "styles", "--into", box.ruleFile]);
  await run();
  const once = box.read(box.ruleFile);
  expect(once).toMatch(/^\/\/ Mine.\n\{ "use": \["secrets"\], "rules".*House.Terms/);
  expect(await run()).toMatchObject({ code: 1, stderr: expect.stringContaining("is taken") });
  expect(box.read(box.ruleFile)).toBe(once);
  box.setRules("{ broken");
  expect([(await run()).code, box.read(box.ruleFile)]).toEqual([2, "{ broken"]);
});
