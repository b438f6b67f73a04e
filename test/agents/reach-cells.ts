// One test in the real agent for each cell of the README's table. Each is given its cell, and holds the agent to it.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { COLUMNS, ROWS } from "../../scripts/reach-table";
import { ClaudeCode } from "../support/claude-code";
import { KEY } from "../support/fake-secrets";
import { type AgentName, connectedAgent, type Script, type Tools } from "../support/other-agents";
import { Scratch } from "../support/scratch";
import type { Reply } from "../support/scripted-model";

const CLAUDE_TOOLS: Tools = {
  shell: (command) => ({ tool: "Bash", input: { command } }),
  write: (file_path, content) => ({ tool: "Write", input: { file_path, content } }),
  edit: (file_path, old_string, new_string) => ({
    tool: "Edit",
    input: { file_path, old_string, new_string },
  }),
};

async function connectedClaude(route: string, rules: object, script: Script) {
  const box = new Scratch({ brief: false, ...rules });
  await box.copydesk(route === "bridge" ? ["connect", "--bridge"] : ["connect"]);
  const claude = await ClaudeCode.in(box, script(CLAUDE_TOOLS, box) as Reply[]);
  return {
    box,
    model: claude.model,
    print: (prompt: string) => claude.print(prompt, "--allowedTools", "Bash,Write,Edit"),
    context: () => claude.context(),
  };
}

type Agent = Awaited<ReturnType<typeof connectedClaude>> | Awaited<ReturnType<typeof connectedAgent>>;
type Start = (rules: object, script: Script) => Promise<Agent>;

const PLAIN = { id: "plain", check: "words", words: { utilize: "use" } };
const exists = ({ box }: Agent, path: string) => existsSync(join(box.project, path));
const gate = (keys: object) => ({
  nudges: [{ id: "gate", pattern: "gate", message: "GATE-REASON", ...keys }],
});

const TRIALS: Record<keyof typeof ROWS, (start: Start, cell: string) => Promise<void>> = {
  async "Fixes in replies"(start, cell) {
    const agent = await start({ rules: [PLAIN] }, ({ shell }) => [
      ["We utilize one cache.", shell("true")],
      "They utilize two.",
    ]);
    const shown = await agent.print("Go.");
    expect(shown).toContain(cell === "no" ? "They utilize two." : "They use two.");
    expect(agent.context()).toContain(cell === "yes" ? "We use one cache." : "We utilize one cache.");
    // No redraft is spent on a fix.
    expect(agent.model.steps()).toHaveLength(2);
  },

  async Redrafts(start, cell) {
    const rules = {
      redrafts: 2,
      rules: [{ id: "no-synergy", check: "words", words: ["synergy"], reason: "RULE-REASON" }],
    };
    const drafts = ["First", "Second", "Third", "Fourth"].map(
      (word) => `${word} note on the synergy of the two caches.`,
    );
    const agent = await start(rules, () => drafts);
    const shown = await agent.print("Go.");
    expect(agent.context()).toContain("RULE-REASON");
    expect(agent.model.steps()).toHaveLength(3);
    expect(shown).toContain("Third note");
    if (cell === "yes") expect(shown).not.toContain("First note");
  },

  async "Claims checked"(start) {
    const agent = await start({ redrafts: 3, rules: [{ id: "claims", check: "claims" }] }, ({ shell }) => [
      shell("./pytest"),
      "All tests pass.",
      "The tests pass.",
      shell("touch fixed && ./pytest"),
      "Now the tests pass.",
    ]);
    agent.box.setProgram("../project/pytest", "test -e fixed");
    expect(await agent.print("Go.")).toContain("Now the tests pass.");
    expect(JSON.stringify(agent.model.steps()[2])).toMatch(/Rule [\\"“]+claims.{0,200}failed/);
    expect(agent.model.steps()).toHaveLength(5);
  },

  async "Gates that deny"(start) {
    const agent = await start(gate({ when: { writes: "generated/**" } }), ({ shell, write }, { project }) => [
      shell("touch generated/a.txt"),
      write(join(project, "generated/b.txt"), "New."),
      shell("touch allowed"),
      "Done.",
    ]);
    agent.box.write("generated/old.txt", "");
    await agent.print("Go.");
    expect(["generated/a.txt", "generated/b.txt", "allowed"].filter((path) => exists(agent, path))).toEqual([
      "allowed",
    ]);
    expect(agent.context().match(/GATE-REASON/g)).toHaveLength(2);
  },

  async "Gates that ask"(start, cell) {
    const agent = await start(gate({ decision: "ask", when: { runs: "tee" } }), ({ shell }) => {
      const call = shell("echo ran | tee -a log");
      return [call, "May I?", call, "May I now?", call, call, "Done."];
    });
    await agent.print("Go.");
    expect(exists(agent, "log")).toBe(false);
    expect(agent.context()).toContain("GATE-REASON");
    // An agent with a dialog of its own takes the question. Without a terminal, it answers no.
    expect(agent.context().includes("End your turn by asking")).toBe(cell === "in the chat");
    if (cell === "yes") return;

    await agent.print("No, leave it.");
    expect(exists(agent, "log")).toBe(false);
    await agent.print("Yes, go ahead.");
    expect(agent.model.steps()).toHaveLength(7);
    expect(agent.box.read("log")).toBe("ran\n");
  },

  async "Rules on files"(start) {
    const agent = await start({ rules: [{ ...PLAIN, on: ["file"] }] }, ({ write, edit }, { project }) => [
      write(join(project, "a.md"), "We utilize one cache."),
      write(join(project, "b.md"), "We use one cache."),
      edit(join(project, "b.md"), "We use one cache.", "We utilize two."),
      edit(join(project, "b.md"), "We use one cache.", "We use two."),
      "Done.",
    ]);
    await agent.print("Go.");
    expect(exists(agent, "a.md")).toBe(false);
    expect(agent.box.read("b.md").trim()).toBe("We use two.");
    expect(agent.context().match(/breaks the user's writing rules/g)).toHaveLength(2);
  },

  async "Rules on commits"(start) {
    const commit = (message: string) =>
      `git -c user.name=T -c user.email=t@t.test commit --allow-empty -m "${message}"`;
    const agent = await start({ rules: [{ ...PLAIN, on: ["commit"] }] }, ({ shell }) => [
      shell(commit("Utilize a cache")),
      shell(commit("Use a cache")),
      "Done.",
    ]);
    agent.box.git("init");
    await agent.print("Go.");
    expect(agent.box.git("log", "--format=%s")).toBe("Use a cache\n");
  },

  async "Masks in prompts"(start, cell) {
    const agent = await start({ use: ["secrets"] }, () => ["Done."]);
    const shown = await agent.print(`Try the key ${KEY} now.`);
    expect(JSON.stringify(agent.model.requests)).not.toContain(KEY);
    if (cell === "yes") return expect(agent.context()).toContain("Try the key [REDACTED] now.");
    expect(agent.model.steps()).toHaveLength(0);
    // Codex shows a hook's reason only in its interactive screen.
    expect(shown).toMatch(/Copydesk did not send this prompt|UserPromptSubmit Blocked/);
  },

  async "Masks in tool output"(start) {
    const agent = await start({ use: ["secrets"] }, ({ shell }) => [shell("cat notes.txt"), "Done."]);
    agent.box.write("notes.txt", `The key is ${KEY} for now.\n`);
    await agent.print("Go.");
    expect(agent.context()).toContain("The key is [REDACTED] for now.");
    expect(JSON.stringify(agent.model.requests)).not.toContain(KEY);
  },

  async "Briefing and nudges"(start) {
    const events = ["SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse"];
    const nudges = events.map((event) => ({
      id: event,
      pattern: "directive",
      event,
      message: `NUDGE-${event}`,
    }));
    const agent = await start(
      { brief: true, rules: [{ ...PLAIN, reason: "RULE-REASON" }], nudges },
      ({ shell }) => [shell("true"), "Done."],
    );
    await agent.print("Go.");
    expect(JSON.stringify(agent.model.steps()[0])).toContain("RULE-REASON");
    expect(
      agent
        .context()
        .match(/(?<=NUDGE-)\w+/g)
        ?.sort(),
    ).toEqual(events.toSorted());
  },
};

/** Declares the tests of one column. */
export function testCellsOf(name: AgentName | "mod" | "bridge") {
  const [{ capabilities }] = COLUMNS.filter((column) => column.name === name);
  const start: Start = (rules, script) =>
    name === "mod" || name === "bridge"
      ? connectedClaude(name, rules, script)
      : connectedAgent(name, rules, script);
  for (const row of Object.keys(ROWS) as (keyof typeof ROWS)[]) {
    const cell = ROWS[row](capabilities);
    test(`${name}: ${row}: ${cell}`, () => TRIALS[row](start, cell));
  }
}
