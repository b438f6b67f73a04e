import { expect, test } from "vitest";
import {
  ClaudeCode,
  DELEGATE,
  expectOnly,
  isFirstStep,
  isSubagent,
  READ_NOTE,
  ROUTES,
} from "../support/claude-code";
import { NO_FLATTERY, rules, verdictFor } from "../support/rules";

const QUESTION = "Both work. Should I use Redis or Postgres?";

test("a closing question is withheld, and the next step raises the picker", async () => {
  const options = [
    { label: "Redis", description: "Fast" },
    { label: "Postgres", description: "Durable" },
  ];
  const picker = {
    tool: "AskUserQuestion",
    input: { questions: [{ question: "Which store?", header: "Store", multiSelect: false, options }] },
  };
  const claude = await ClaudeCode.connected({ use: ["picker"] }, [QUESTION, picker, "Redis it is."]);
  const terminal = await claude.terminal();
  await terminal.submit("go");
  expectOnly({ screen: await terminal.shows(/Which store\?/) }, "sent this text back", "Should I use");
  expect(claude.model.steps()[1]?.latest).toMatch(/Should I use Redis or Postgres\?[^]*AskUserQuestion/);
  await terminal.answers("Enter", /Redis it is/);
});

test("real steps stop at the cap, and the next turn starts afresh", async () => {
  const claude = await ClaudeCode.connected({ use: ["picker"], redrafts: 1 }, () => QUESTION);
  expect(await claude.print("go")).toMatch(/^Both work\..*\n\n\[Copydesk: .* after 1 redraft\.\]\n$/);
  await claude.print("more", "--continue");
  expect(claude.model.steps()).toHaveLength(4);
});

test("a footer goes on the main agent's last message alone", async () => {
  const claude = await ClaudeCode.connected(
    rules({ id: "f", check: "append", text: "FOOTER" }),
    (request) => {
      if (isSubagent(request)) return "Found it.";
      return isFirstStep(request)
        ? ["Looking.", DELEGATE]
        : [{ text: ["One.\n\n", "Two."] }, { thinking: "Hm." }];
    },
  );
  await claude.print("go");
  expect(claude.transcript().match(/"text":"[^"]*FOOTER/g)).toEqual(['"text":"One.\\n\\nTwo.\\n\\nFOOTER']);
});

test("a judge is asked through the client's sign-in, and its finding gets a new draft", async () => {
  const claude = await ClaudeCode.connected(
    rules({ id: "tone", check: "judge", question: "Is it rude?" }),
    ({ latest, tools }) => {
      if (!tools?.length)
        return verdictFor(latest, latest.includes("Go away") ? "YES It is dismissive." : "NO");
      return latest.includes("It is dismissive.") ? "Here you are." : "Go away.";
    },
  );
  expectOnly(
    { printed: await claude.print("FIRST-PROMPT"), transcript: claude.transcript() },
    "Here you are.",
    "Go away",
    "VERDICT-",
  );
  const judged = claude.model.requests.filter(({ latest }) => latest.includes("VERDICT-"));
  expect(judged.map(({ model }) => model)).toEqual([
    expect.stringContaining("haiku"),
    expect.stringContaining("haiku"),
  ]);
  expect(JSON.stringify(judged)).not.toContain("FIRST-PROMPT");
});

test.each(ROUTES)("through the %s, the model is told the rules once a session", async (route) => {
  const claude = await ClaudeCode.connected(
    { ...rules(NO_FLATTERY), brief: true },
    [READ_NOTE, "One.", "Two."],
    route,
  );
  await claude.print("go");
  expect(claude.model.steps()[0]?.latest).toContain("Start with the fact.");
  await claude.print("more", "--continue");
  expect(claude.context().match(/Start with the fact/g)).toHaveLength(1);
});
