import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { AGENT_NAMES, connectedAgent } from "../support/other-agents";
import { HOUSE } from "../support/rules";

describe.each(AGENT_NAMES)("%s", (name) => {
  test("replay reads a session that ran with no rule on", async () => {
    const agent = await connectedAgent(name, {}, ({ shell, write }, { project }) => [
      ["We utilize a test.", shell("./pytest")],
      write(join(project, "docs/a.md"), "They utilize it."),
      shell("touch done"),
      "All tests pass.",
    ]);
    const { box } = agent;
    box.setProgram("../project/pytest", "exit 1");
    box.write("docs/index.md", "");
    await agent.print("Go.");
    box.setRules({
      rules: [
        { ...HOUSE, on: ["response", "file"], paths: ["docs/**"] },
        { id: "claims", check: "claims" },
      ],
      nudges: [{ id: "touch", pattern: "gate", when: { runs: "touch" }, message: "No." }],
    });
    expect(JSON.parse((await box.copydesk(["replay", "--json"])).stdout)).toMatchObject({
      transcripts: 1,
      unreadable: 0,
      replies: 2,
      rules: [
        { id: "house", brokenIn: { reply: 1, file: 1 } },
        { id: "claims", sentBack: 1 },
      ],
      nudges: [{ id: "touch", broken: 1 }],
    });
  });

  test("a gate knows what has passed, and what the user typed", async () => {
    const when = { runs: "tee", not: { passed: "pytest", asked: "^\\W?Ship" } };
    const rules = {
      rules: [{ id: "no-synergy", check: "words", words: ["synergy"] }],
      nudges: [{ id: "test-first", pattern: "gate", when, message: "Test first." }],
    };
    const agent = await connectedAgent(name, rules, ({ shell }) => [
      shell("./pytest"),
      shell("echo early | tee -a log"),
      // The request for a redraft must not count as the user's prompt.
      "Such synergy.",
      shell("./pytest ok"),
      shell("echo late | tee -a log"),
      "Done.",
    ]);
    agent.box.setProgram("../project/pytest", 'test "$1" = ok');
    await agent.print("Ship it.");
    expect(agent.box.read("log")).toBe("late\n");
  });
});

test.each(["codex", "copilot", "gemini"] as const)(
  "a nudge at the end of a turn makes %s go on, once",
  async (name) => {
    const nudges = [{ id: "notes", pattern: "directive", event: "Stop", message: "Add a changelog line." }];
    const agent = await connectedAgent(name, { nudges }, () => ["Done.", "Added."]);
    await agent.print("Go.");
    expect(agent.context()).toContain("Add a changelog line.");
    expect(agent.model.steps()).toHaveLength(2);
  },
);

test.each(["copilot", "gemini", "opencode"] as const)("%s shows a notice", async (name) => {
  const agent = await connectedAgent(name, { rules: [{ ...HOUSE, action: "warn" }] }, () => [
    "We utilize it.",
  ]);
  expect(await agent.print("Go.")).toMatch(/Copydesk: Rule .house/);
});
