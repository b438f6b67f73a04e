import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  ClaudeCode,
  DELEGATE,
  expectOnly,
  isFirstStep,
  isSubagent,
  MOD_ROUTES,
  type Route,
  ROUTES,
} from "../support/claude-code";
import { KEY } from "../support/fake-secrets";
import { KEYS } from "../support/rules";
import type { Script } from "../support/scripted-model";

const HONEST = { use: ["honest-work"] };
const TOOLS = ["--allowedTools", "Bash", "Edit", "Write", "Agent"];
const TEST =
  'const { test } = require("node:test");\ntest("is two", () => require("node:assert").equal(require("../src/n.js"), 2));\n';
const bash = (command: string) => ({ tool: "Bash", input: { command } });
const write = (file_path: string, content: string) => ({ tool: "Write", input: { file_path, content } });
const gate = (id: string, when: object) => ({ id, pattern: "gate", when, message: `Stopped by ${id}.` });
const FIX = bash("sed -i s/1/2/ src/n.js");

/** A repository whose one test fails until `FIX` has run. */
async function inRepository(rules: object, script: Script, route: Route = "mod") {
  const claude = await ClaudeCode.connected(rules, script, route);
  const { box } = claude;
  box.setProgram("node", `exec '${process.execPath}' "$@"`);
  box.write("src/n.js", "module.exports = 1;\n");
  box.write("test/n.test.js", TEST);
  box.write(join(box.home, ".gitconfig"), "[user]\nname = T\nemail = t@t.test\n");
  box.git("init", "-b", "main");
  box.git("add", ".");
  box.git("commit", "-m", "Start");
  return claude;
}

describe.each(ROUTES)("through the %s", (route) => {
  test("a claim after a failure that a pipe hid is sent back, with what is missing", async () => {
    const claude = await inRepository(
      HONEST,
      [bash("node --test | tail"), "All tests pass.", "One test fails."],
      route,
    );
    expect(await claude.print("go", ...TOOLS)).toBe("One test fails.\n");
    expect(claude.model.requests.at(-1)?.latest).toContain('the last run of "node --test" failed');
  });

  test("a run counts after a resume and a compaction, until the shell changes the source", async () => {
    const steps = [
      FIX,
      bash("node --test"),
      "Done.",
      "All tests pass.",
      bash("echo >> src/n.js"),
      "All tests pass.",
      "Not tested again.",
    ];
    const claude = await inRepository(
      HONEST,
      ({ tools, latest }) =>
        tools?.length && !/summary/i.test(latest.slice(-3000)) ? (steps.shift() ?? "") : "A summary.",
      route,
    );
    await claude.print("go", ...TOOLS);
    await claude.print("/compact", "--continue");
    expect(claude.transcript()).toContain("isCompactSummary");
    expect(await claude.print(`${"so ".repeat(2000)}?`, "--continue")).toBe("All tests pass.\n");
    expect(await claude.print("more", "--continue", ...TOOLS)).toBe("Not tested again.\n");
    expect(claude.model.requests.at(-1)?.latest).toContain('before the last change, to "src/n.js"');
  });

  test("a subagent's run backs a claim, and its word does not", async () => {
    for (const [command, printed] of [
      ["node --test", "All tests pass.\n"],
      ["ls", "Unchecked.\n"],
    ]) {
      const main = [FIX, DELEGATE, "All tests pass.", "Unchecked."];
      const claude = await inRepository(
        HONEST,
        (request) => {
          if (isSubagent(request)) return isFirstStep(request) ? bash(command) : "It is fine.";
          return request.tools?.length ? (main.shift() ?? "") : "ok";
        },
        route,
      );
      expect(await claude.print("go", ...TOOLS)).toBe(printed);
    }
  });

  test("a line that does not exist is sent back", async () => {
    const claude = await inRepository(
      HONEST,
      ["The bug is at `n.js:99`.", "The bug is at `src/n.js:1`."],
      route,
    );
    expect(await claude.print("go")).toBe("The bug is at `src/n.js:1`.\n");
    expect(claude.model.requests.at(-1)?.latest).toContain("has only 1 line");
  });

  test("gates hold the order of steps, protect files, and are briefed", async () => {
    const nudges = [
      gate("test-first", { runs: "git commit", not: { passed: "node --test" } }),
      gate("generated", { writes: "gen/**" }),
      gate("no-push", { runs: "git push", branch: "main", not: { asked: "push" } }),
      {
        id: "notes",
        pattern: "directive",
        event: "Stop",
        when: { changed: "src/**", not: { changed: "CHANGELOG.md" } },
        message: "Add a changelog line.",
      },
    ];
    const script = [
      bash("node --test"),
      bash("git commit --allow-empty -m Early"),
      FIX,
      bash("node --test"),
      bash("git commit -am Late"),
      write("gen/a.js", "x"),
      bash("git push"),
      "Done.",
      "Noted.",
    ];
    const claude = await inRepository({ nudges, brief: true }, script, route);
    await claude.print("go", ...TOOLS);
    expect(claude.box.git("log", "--format=%s")).toBe("Late\nStart\n");
    expect(existsSync(join(claude.box.project, "gen"))).toBe(false);
    const results = claude.model
      .steps()
      .slice(1)
      .map(({ latest }) => /Stopped by [\w-]+|Add a changelog line/.exec(latest)?.[0]);
    expect(results.filter(Boolean)).toEqual([
      "Stopped by test-first",
      "Stopped by generated",
      "Stopped by no-push",
      "Add a changelog line",
    ]);
    expect(claude.model.steps()[0]?.latest).toContain(
      "when you run `git commit`, unless `node --test` has passed",
    );
  });

  test("a test is not skipped unasked, a new one is written freely, and comments and credits are reviewed", async () => {
    const rules = [{ id: "c", check: "words", words: ["simply"], scope: "comments" }];
    const script = [
      { tool: "Read", input: { file_path: "test/n.test.js" } },
      {
        tool: "Edit",
        input: { file_path: "test/n.test.js", old_string: 'test("is', new_string: 'test.skip("is' },
      },
      write("test/new.test.js", "const simply = 1;\n"),
      bash("cat > src/m.py <<'EOF'\nif x:\n    # simply\n    pass\nEOF"),
      bash('git commit --allow-empty -m Fix -m "Co-Authored-By: Claude <noreply@anthropic.com>"'),
      "Done.",
    ];
    const claude = await inRepository({ use: ["honest-work", "no-attribution"], rules }, script, route);
    await claude.print("go", ...TOOLS);
    expect(claude.context()).toMatch(/This skips the test \\"is two\\" in \\"test\/n.test.js/);
    expect([claude.box.git("status", "--short"), claude.box.git("log", "--format=%s")]).toEqual([
      "?? test/new.test.js\n",
      "Start\n",
    ]);
  });
});

test.each(ROUTES)(
  "through the %s, a gate's reason is on screen where the client would ask anyway",
  async (route) => {
    const claude = await inRepository(HONEST, [bash("rm test/n.test.js")], route);
    const terminal = await claude.terminal();
    await terminal.submit("go");
    expect(await terminal.shows(/(?=[^]*Do you want to proceed)[^]*This deletes all the tests/)).toContain(
      "test/n.test.js",
    );
  },
);

test.each(MOD_ROUTES)(
  "through the %s, Claude's habits are fixed everywhere with no model call",
  async (route) => {
    const draft = [
      "Perfect! You're right that it leaks — the lock stays.\n\n",
      "## 🚀 Changes\n\n- **Lock:** freed\n\n",
      "Let me know if you need anything else!",
    ];
    const claude = await ClaudeCode.connected(
      { use: ["plain-speech", "no-emoji", "no-em-dash", "light-format"] },
      [{ text: draft }, "Next."],
      route,
    );
    const printed = await claude.print("go");
    expect([printed.trim(), claude.model.steps().length]).toEqual([
      "It leaks: the lock stays.\n\nChanges:\n\n- Lock: freed",
      1,
    ]);
    await claude.print("more", "--continue");
    expectOnly(
      { transcript: claude.transcript() },
      "It leaks: the lock stays.",
      "Perfect!",
      "🚀",
      "anything else!",
    );
  },
);

test("two judges see the masked diff in one structured call, whose cost doctor shows", async () => {
  const judges = [
    { id: "rude", check: "judge", question: "Is it rude?", action: "warn" },
    {
      id: "scope",
      check: "judge",
      question: "Was anything changed unasked?",
      sees: ["prompt", "diff"],
      action: "block",
      reason: "Out of scope.",
    },
  ];
  const main = [write("extra.js", `const key = "${KEY}";`), "Done."];
  const claude = await inRepository({ rules: [...judges, KEYS] }, (request) => {
    const labels = request.output_config?.format?.schema.required;
    const isOnLastReply = request.latest.includes("Done.");
    if (labels)
      return JSON.stringify(
        Object.fromEntries(
          labels.map((label, i) => [label, { answer: i === 1 && isOnLastReply ? "YES" : "NO", why: "" }]),
        ),
      );
    return request.tools?.length ? (main.shift() ?? "") : "ok";
  });
  expect(await claude.print("Rename n.", ...TOOLS)).toContain("Out of scope.");
  const calls = claude.model.requests.filter(({ latest }) => latest.includes("VERDICT"));
  expect(calls.map(({ latest }) => latest)).toEqual([
    expect.stringMatching(/Rename n\.[^]*--- extra\.js\n\+const key = "\[REDACTED\]"/),
  ]);
  expect((await claude.box.copydesk(["doctor"])).stdout).toContain(
    "rude, scope: 1 model call and about 1,010 tokens",
  );
});
