// Team and Enterprise accounts, and any machine with managed settings. Other files run their tests both ways too.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { ClaudeCode, expectOnly, isRedraft, POLICY, READ_NOTE } from "../support/claude-code";
import { KEY } from "../support/fake-secrets";
import { HOUSE, NO_FLATTERY, rules } from "../support/rules";
import type { Script } from "../support/scripted-model";
import { until } from "../support/wait";

const underPolicy = (file: object, script: Script) =>
  ClaudeCode.connected(file, script, "mod under a policy");
const BRIEFED = { ...rules(NO_FLATTERY), brief: true };

test("an @file with a key is left out, the model is told why, and Read gives it masked", async () => {
  const read = { tool: "Read", input: { file_path: ".env" } };
  const claude = await underPolicy({ use: ["secrets"] }, [read, "Done."]);
  claude.box.write(".env", `KEY=${KEY}\n`);
  await claude.print("see @.env and @note.txt");
  expect(claude.model.steps()[0]?.latest).toMatch(/(?=[^]*Ship on Friday)[^]*\.env, which was not attached/);
  expectOnly({ sent: JSON.stringify(claude.model.requests) }, "KEY=[REDACTED]", KEY.slice(13, 40));
});

test("an ask gate holds where the tool is allowed and nobody can answer", async () => {
  const reset = { tool: "Bash", input: { command: "git reset --hard; touch ran" } };
  const claude = await underPolicy({ use: ["safe-shell"] }, [reset, "Done."]);
  await claude.print("go", "--allowedTools", "Bash");
  expect([claude.model.steps().length, existsSync(join(claude.box.project, "ran"))]).toEqual([2, false]);
});

test("a gate on prompts refuses one", async () => {
  const gate = {
    id: "g",
    pattern: "gate",
    event: "UserPromptSubmit",
    when: { matches: "deploy" },
    message: "Not today.",
  };
  const claude = await underPolicy({ nudges: [gate] }, ["Deployed."]);
  const terminal = await claude.terminal();
  await terminal.submit("deploy it");
  await terminal.shows(/Not today\./);
  expect(claude.model.steps()).toEqual([]);
});

test("a turn redraft is made hidden, and leaves no placeholder", async () => {
  const claude = await underPolicy({ use: ["picker"] }, (request) =>
    isRedraft(request)
      ? "Both work. I chose Redis over Postgres."
      : "Both work. Should I use Redis or Postgres?",
  );
  expect(await claude.print("go")).toBe("Both work. I chose Redis over Postgres.\n");
});

test("a directive at the end of a turn makes Claude go on, once", async () => {
  const nudge = { id: "n", pattern: "directive", event: "Stop", message: "MARK-stop" };
  const claude = await underPolicy({ nudges: [nudge] }, ["First.", "Second.", "Third."]);
  const terminal = await claude.terminal();
  await terminal.submit("go");
  await terminal.shows(/Second\./);
  await terminal.submit("NEXT-PROMPT");
  await terminal.shows(/Third\./);
  expect(
    claude.model
      .steps()
      .slice(0, 3)
      .map(({ latest }) => /MARK-stop|NEXT-PROMPT/.exec(latest)?.[0]),
  ).toEqual([undefined, "MARK-stop", "NEXT-PROMPT"]);
});

test.each(["/clear", "/compact"])("the briefing comes again after %s", async (command) => {
  const claude = await underPolicy(BRIEFED, ({ latest }) =>
    latest.includes("AGAIN")
      ? "Second."
      : /summary/i.test(latest) && !latest.includes("FIRST")
        ? "<summary>Short.</summary>"
        : "First.",
  );
  const terminal = await claude.terminal();
  await terminal.submit("FIRST");
  await terminal.shows(/First\./);
  await terminal.submit(command);
  await until(async () => {
    const screen = await terminal.screen();
    return command === "/clear" ? !screen.includes("First.") : /Compacted/.test(screen);
  });
  await terminal.submit("AGAIN");
  await terminal.shows(/Second\./);
  expect(claude.context().match(/Start with the fact/g)).toHaveLength(1);
});

test("with the bridge installed too, each event is handled once", async () => {
  const nudge = { id: "n", pattern: "directive", message: "MARK-prompt" };
  const claude = await underPolicy({ ...BRIEFED, nudges: [nudge] }, [READ_NOTE, "Done."]);
  await claude.box.copydesk(["connect", "--bridge"]);
  await claude.box.copydesk(["connect"]);
  await claude.print("go");
  expect(
    claude
      .context()
      .match(/Start with the fact|MARK-prompt/g)
      ?.sort(),
  ).toEqual(["MARK-prompt", "Start with the fact"]);
});

test("screen-share never draws the text that it masks", async () => {
  let mayEnd = false;
  const claude = await underPolicy({ use: ["screen-share"] }, [
    { text: ["Mail pat@corp.test today.\n\n", "More.\n", () => until(() => mayEnd), "Last."] },
  ]);
  const terminal = await claude.terminal();
  const drawn = await terminal.record();
  await terminal.submit("go");
  await terminal.shows(/checking the reply/);
  mayEnd = true;
  await terminal.shows(/Last\./);
  expectOnly({ drawn: await until(drawn, /Last\./) }, "[REDACTED]", "pat@");
  await terminal.close();
  expectOnly({ transcript: claude.transcript() }, "Mail pat@corp.test today.", "[REDACTED]");
});

test("doctor learns of the policy from the client, and says what each rule still reaches", async () => {
  const { box, env } = await underPolicy({ ...rules(HOUSE), use: ["secrets", "picker"] }, []);
  box.setProgram("claude", `exec '${inject("client")}' ${POLICY.map((word) => `'${word}'`).join(" ")} "$@"`);
  const { stdout } = await box.copydesk(["doctor"], "", { env });
  expect(stdout).toContain("Your organisation's settings limit the mod.");
  expect(stdout).toContain("An @file that holds a secret is left out");
  expect(stdout).toContain(box.ruleFile);
});
