import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Scratch } from "../support/scratch";

const INSTRUCTIONS =
  "# Shop\n\nThis is a shop.\n\n- Never use yarn.\n- No emoji.\n- Keep functions small.\n- Think hard.\n";
const INTO = ["import", "CLAUDE.md", "--into", ".claude/copydesk.json"];

function shop(text: string | Buffer = INSTRUCTIONS) {
  const box = new Scratch();
  box.write("CLAUDE.md", text);
  return box;
}
const denialOf = async (box: Scratch, command: string) =>
  (await box.hook({ hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command } }))
    ?.hookSpecificOutput?.permissionDecisionReason;
const sourcesIn = (text: string) => Array.from(text.matchAll(/"source": "(.*?)"/g), ([, source]) => source);

test("import prints rules that work, and accounts for every line", async () => {
  const box = shop(`${INSTRUCTIONS}- Never run \`rm -rf\`.\n`);
  const { code, stdout, stderr } = await box.copydesk(["import", "CLAUDE.md"]);
  expect(code).toBe(0);
  for (const line of [
    "CLAUDE.md:5: enforced: Never use yarn.\n    Stops `yarn`.",
    "CLAUDE.md:7: possible with a judge: Keep functions small.",
    "CLAUDE.md:8: not enforceable: Think hard.",
    "CLAUDE.md: not an instruction: 1 line (3)",
    "Your CLAUDE.md has 5 instructions. Copydesk can enforce 3.",
    "tokens",
  ])
    expect(stderr).toContain(line);
  box.setRules(stdout);
  expect(await denialOf(box, "rm -fr a")).toBe("Never run `rm -rf`.");
  expect((await box.check("🚀 It works.")).text).toBe("It works.");
  expect((await box.copydesk(["test"])).stdout).toContain(" 0 failed");
});

test("with no file named, it reads the user's and the project's, their imports, and each once", async () => {
  const box = shop("@docs/git.md\n");
  box.write("docs/git.md", "Never force-push.\n\n@../CLAUDE.md @missing.md\n");
  box.write(join(box.config, "CLAUDE.md"), "No emoji.\n");
  box.write(".claude/rules/a/tools.md", "Never use yarn.\n");
  box.write(".cursor/rules/ts.mdc", "---\nalwaysApply: true\n---\nNever use `any`.\n");
  box.write(".github/copilot-instructions.md", "Never use sudo.\n");
  symlinkSync("CLAUDE.md", join(box.project, "AGENTS.md"));
  const { stdout, stderr } = await box.copydesk(["import"]);
  expect(sourcesIn(stdout).sort()).toEqual([
    ".claude/rules/a/tools.md:1",
    ".cursor/rules/ts.mdc:4",
    ".github/copilot-instructions.md:1",
    "docs/git.md:1",
    "~/.claude/CLAUDE.md:1",
  ]);
  expect(stderr).toContain("Your 6 instruction files have 5 instructions.");
});

test("running it again changes only what changed, and doctor says when to", async () => {
  const box = shop();
  box.write(".claude/copydesk.json", '// Mine.\n{\n  "use": ["secrets"]\n}\n');
  await box.copydesk(INTO);
  const edited = box
    .read(".claude/copydesk.json")
    .replace('"pattern": "gate",', '"pattern": "gate", "decision": "ask", // Softer.');
  box.write(".claude/copydesk.json", edited);
  expect(await box.copydesk(INTO)).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("Nothing has changed"),
  });
  expect(box.read(".claude/copydesk.json")).toBe(edited);

  const warnings = async () => (await box.copydesk(["doctor"])).stdout.match(/CLAUDE.md:\d+ has changed/g);
  box.write("CLAUDE.md", `Hello.\n\n${INSTRUCTIONS}`);
  expect(await warnings()).toBeNull();
  box.write(
    "CLAUDE.md",
    INSTRUCTIONS.replace("Never use yarn", "Do not run `yarn`").replace("No emoji", "No em dashes"),
  );
  expect((await warnings())?.sort()).toEqual(["CLAUDE.md:5 has changed", "CLAUDE.md:6 has changed"]);

  expect((await box.copydesk(INTO)).stderr).toContain("no-emoji/emoji was removed");
  const after = box.read(".claude/copydesk.json");
  for (const kept of [
    "// Mine.",
    '"decision": "ask", // Softer.',
    '["secrets", "no-em-dash"]',
    "Do not run `yarn`.",
  ])
    expect(after).toContain(kept);
  expect(await warnings()).toBeNull();
});

test("a pack that the user chose outlasts the instruction", async () => {
  const box = shop();
  box.write(".claude/copydesk.json", { use: ["no-emoji"] });
  await box.copydesk(INTO);
  box.write("CLAUDE.md", "Never use yarn.\n");
  await box.copydesk(INTO);
  expect(JSON.parse(box.read(".claude/copydesk.json"))).toMatchObject({ use: ["no-emoji"], rules: [] });
});

test("a file as Windows saves it gives the same rules, and a bad one a cause", async () => {
  const clean = await shop().copydesk(["import", "CLAUDE.md"]);
  const utf16 = Buffer.from(`\ufeff${INSTRUCTIONS.replaceAll("\n", "\r\n")}`, "utf16le");
  expect(await shop(utf16).copydesk(["import", "CLAUDE.md"])).toEqual(clean);
  expect(await shop("a ".repeat(600_000)).copydesk(["import", "CLAUDE.md"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("limit of 1 MB"),
  });
  expect(await new Scratch().copydesk(["import"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("no CLAUDE.md"),
  });
});

test("init shows counts and corrections, and turns nothing on without a yes", async () => {
  const box = shop();
  const row = (type: string, content: unknown, i: number) =>
    JSON.stringify({
      type,
      uuid: `u${i}`,
      cwd: box.project,
      timestamp: new Date().toISOString(),
      message: { id: `m${i}`, role: type, content },
    });
  const turns = [0, 4].flatMap((i) => [
    row("user", "Stop apologizing.", i),
    row(
      "assistant",
      [{ type: "tool_use", id: `t${i}`, name: "Bash", input: { command: "yarn add zod" } }],
      i + 1,
    ),
    row("user", [{ type: "tool_result", tool_use_id: `t${i}`, content: "ok" }], i + 2),
  ]);
  box.write(
    join(box.config, "projects", box.project.replace(/\W/g, "-"), "a.jsonl"),
    `${turns.join("\n")}\n`,
  );

  const { stdout } = await box.copydesk(["init"]);
  expect(stdout).toMatch(
    /1\. Never use yarn\. \(CLAUDE.md:5\)\n +Stops `yarn`.\n +Broken 2 times, as in:\n +yarn add zod/,
  );
  expect(stdout).toContain('3. You typed this 2 times: "Stop apologizing."');
  expect(stdout).toContain(
    "Your CLAUDE.md has 4 instructions. Copydesk can enforce 2. In the last 30 days, Claude broke them 2 times.",
  );
  expect(existsSync(join(box.project, ".claude"))).toBe(false);

  expect((await box.copydesk(["init", "--yes"])).stdout).toContain("Turned on 3");
  expect(await denialOf(box, "yarn")).toBe("Never use yarn.");
  expect(await box.check("I apologize for the confusion. It works 🚀")).toMatchObject({
    text: "It works",
    stderr: expect.not.stringContaining("trust"),
  });
  expect((await box.copydesk(["init"])).stdout).toMatch(/2 are on already.\n$/);
});
