import { describe, expect, test } from "vitest";
import { KEY } from "../support/fake-secrets";
import { CODENAME, HOUSE, KEYS, NO_FLATTERY, rules } from "../support/rules";
import { Scratch } from "../support/scratch";

async function refusal(box: Scratch, tool_name: string, tool_input: object) {
  const answer = await box.hook({ hook_event_name: "PreToolUse", tool_name, tool_input });
  expect(answer?.hookSpecificOutput?.permissionDecision ?? "deny").toBe("deny");
  return answer?.hookSpecificOutput?.permissionDecisionReason;
}
const edit = (file_path: string, old_string: string, new_string: string) => ({
  file_path,
  old_string,
  new_string,
});

describe("file", () => {
  const OLD = "We utilize a cache, and a queue.\n\n```\ncode\n```\n";
  test.each<[string, string, object, boolean]>([
    ["a new document", "Write", { file_path: "docs/new.md", content: "Utilize it." }, true],
    ["a line added to a document", "Write", { file_path: "a.md", content: `${OLD}\nUtilize it.` }, true],
    ["a second use on an old line", "Edit", edit("a.md", "and a queue", "and utilize a queue"), true],
    [
      "one of several edits",
      "MultiEdit",
      { file_path: "a.md", edits: [edit("", "cache", "store"), edit("", "queue.", "queue. Utilize it.")] },
      true,
    ],
    ["source code", "Write", { file_path: "a.ts", content: "// Utilize it." }, false],
    ["old text that is written again", "Write", { file_path: "a.md", content: `# Title\n\n${OLD}` }, false],
    [
      "old text on a line that is reworded",
      "Edit",
      edit("a.md", "utilize a cache", "utilize a store"),
      false,
    ],
    ["an edit inside a fence", "Edit", edit("a.md", "code", "utilize it"), false],
    ["front matter", "Write", { file_path: "b.md", content: "---\nmode: utilize\n---\nText." }, false],
  ])("%s", async (_, tool, input, isDenied) => {
    const box = new Scratch(rules({ ...HOUSE, on: ["file"] }));
    box.write("a.md", OLD);
    expect(await refusal(box, tool, input)).toEqual(
      isDenied ? expect.stringMatching(/Write "use" for "utilize"/i) : undefined,
    );
  });

  test("paths chooses the files", async () => {
    const box = new Scratch(rules({ ...HOUSE, on: ["file"], paths: ["docs/**", "*.html", "!docs/old/**"] }));
    const denied = async (path: string) =>
      Boolean(await refusal(box, "Write", { file_path: `${box.project}/${path}`, content: "Utilize." }));
    expect(await Promise.all(["docs/a/b.x", "a/b.html", "docs/old/a.md", "a.md"].map(denied))).toEqual([
      true,
      true,
      false,
      false,
    ]);
  });
});

test("a commit message is denied with its corrections, and a block quotes nothing", async () => {
  const box = new Scratch(rules({ ...HOUSE, on: ["commit"] }, { ...CODENAME, on: ["commit"] }));
  expect(await refusal(box, "Bash", { command: 'git commit -m "Utilize a cache"' })).toContain(
    'Write "Use" for "Utilize".',
  );
  expect(await refusal(box, "Bash", { command: 'git commit -m "Ship Project Heron"' })).toMatch(
    /^Copydesk withheld(?!.*Heron)/,
  );
  expect(await refusal(box, "Bash", { command: "grep utilize a.md" })).toBeUndefined();
});

test.each<[string, string, object, boolean]>([
  ["a write of the mask", "Write", { file_path: ".env", content: "KEY=[REDACTED]\nPORT=2\n" }, true],
  [
    "an edit that looks for the mask",
    "Edit",
    edit(".env", "KEY=[REDACTED]\nPORT=1", "KEY=[REDACTED]\nPORT=2"),
    true,
  ],
  ["a heredoc", "Bash", { command: "cat > .env <<EOF\nKEY=[REDACTED]\nEOF" }, true],
  ["sed", "Bash", { command: "sed -i 's/^KEY=.*/KEY=[REDACTED]/' .env" }, true],
  ["an edit beside the secret", "Edit", edit(".env", "PORT=1", "PORT=2 # not [REDACTED]"), false],
  ["the mask in another file", "Write", { file_path: ".env.example", content: "KEY=[REDACTED]" }, false],
  ["a search for the mask", "Bash", { command: "grep -F '[REDACTED]' .env > found.txt" }, false],
])("a mask is never written over a secret: %s", async (_, tool, input, isDenied) => {
  const box = new Scratch({ use: ["secrets"] });
  box.write(".env", `KEY=${KEY}\nPORT=1\n`);
  expect(await refusal(box, tool, input)).toEqual(
    isDenied ? expect.stringContaining("holds a real value") : undefined,
  );
});

test("the bridge refuses a prompt with a key, and masks a tool's output", async () => {
  const box = new Scratch({ use: ["secrets"] });
  const submit = (prompt: string) => box.hook({ hook_event_name: "UserPromptSubmit", prompt });
  expect(await submit(`Use ${KEY}`)).toMatchObject({
    decision: "block",
    reason: expect.stringMatching(/^(?!.*api03).*Anthropic key/),
  });
  expect(await submit("Go on.")).toBeUndefined();
  const answer = await box.hook({
    hook_event_name: "PostToolUse",
    tool_response: { stdout: `a ${KEY}`, list: [KEY], n: 1 },
  });
  expect(answer.hookSpecificOutput.updatedToolOutput).toEqual({
    stdout: "a [REDACTED]",
    list: ["[REDACTED]"],
    n: 1,
  });
});

test("where nobody can redraft, the rule warns", async () => {
  const box = new Scratch(rules({ ...NO_FLATTERY, on: ["tool-output", "prompt"] }));
  expect(await box.check("You're absolutely right", ["--on", "tool-output"])).toMatchObject({
    code: 0,
    findings: [{ action: "warn" }],
  });
  expect((await box.check("You're absolutely right", ["--on", "prompt"])).code).toBe(1);
});

test("the briefing comes once a session and after compaction, without the terms of a block rule", async () => {
  const file = rules(NO_FLATTERY, CODENAME, KEYS);
  const box = new Scratch(file);
  const start = async (source: string) =>
    (await box.hook({ hook_event_name: "SessionStart", source }))?.hookSpecificOutput.additionalContext;
  const briefing = await start("startup");
  expect(briefing).toMatch(/^(?![^]*Heron)[^]*Do not write "you're absolutely right". Start with the fact\./);
  expect([await start("resume"), await start("compact")]).toEqual([undefined, briefing]);
  box.setRules({ ...file, brief: false });
  expect(await start("compact")).toBeUndefined();
});
