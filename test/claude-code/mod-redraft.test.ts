import { expect, test } from "vitest";
import {
  ClaudeCode,
  DELEGATE,
  expectOnly,
  isFirstStep,
  isRedraft,
  isSubagent,
  READ_NOTE,
  STREAM_JSON,
} from "../support/claude-code";
import { FLATTERY, HOUSE, NO_FLATTERY, rules } from "../support/rules";

const RULES = rules(NO_FLATTERY, HOUSE);
const NO_TRACE = ["absolutely right", "Start with the fact", "<draft>"];

const sideCall = (claude: ClaudeCode) => JSON.stringify(claude.model.requests.find(isRedraft)?.messages);

test("the user sees one clean answer, and the new draft is fixed too", async () => {
  const claude = await ClaudeCode.connected(RULES, [FLATTERY, "We utilize a cache.", "Next."]);
  const stream = await claude.print("FIRST-PROMPT", ...STREAM_JSON);
  await claude.print("more", "--continue");
  expectOnly(
    { stream, transcript: claude.transcript(), context: claude.context() },
    "We use a cache.",
    ...NO_TRACE,
  );
  for (const part of ["FIRST-PROMPT", FLATTERY, "Start with the fact."])
    expect(sideCall(claude)).toContain(part);
});

test("after a tool call, the side call is given the call and its result", async () => {
  const claude = await ClaudeCode.connected(RULES, [
    READ_NOTE,
    [{ thinking: "Hm." }, FLATTERY],
    "It ships on Friday.",
  ]);
  expect(await claude.print("go")).toBe("It ships on Friday.\n");
  expect(claude.model.requests.find(isRedraft)?.latest).toMatch(/note\.txt[^]*Ship on Friday/);
});

test("on a second turn, the side call is given the second prompt", async () => {
  const claude = await ClaudeCode.connected(RULES, ["First answer.", FLATTERY, "Second answer."]);
  const terminal = await claude.terminal();
  await terminal.submit("go");
  await terminal.shows(/First answer/);
  await terminal.submit("SECOND-PROMPT");
  const screen = await terminal.shows(/Second answer/);
  await terminal.close();
  expect(sideCall(claude)).toContain("SECOND-PROMPT");
  expectOnly({ screen, transcript: claude.transcript() }, "Second answer.", ...NO_TRACE);
});

test("on a subagent's first step, the side call is given its task", async () => {
  const claude = await ClaudeCode.connected(RULES, (request) => {
    if (isRedraft(request)) return "Nothing found.";
    return isSubagent(request) ? FLATTERY : isFirstStep(request) ? DELEGATE : "Done.";
  });
  await claude.print("go");
  expect(sideCall(claude)).toContain("SUBTASK");
  expectOnly({ transcript: claude.transcript(), context: claude.context() }, "Nothing found.", ...NO_TRACE);
});

test("on a subagent's later step, the side call is given its tool result", async () => {
  const claude = await ClaudeCode.connected(RULES, (request) => {
    if (isRedraft(request)) return "It ships on Friday.";
    if (isSubagent(request)) return isFirstStep(request) ? READ_NOTE : FLATTERY;
    return isFirstStep(request) ? DELEGATE : "Done.";
  });
  await claude.print("go");
  expect(sideCall(claude)).toMatch(/SUBTASK.*Ship on Friday/);
  expectOnly(
    { transcript: claude.transcript(), context: claude.context() },
    "It ships on Friday.",
    ...NO_TRACE,
  );
});

test("at the cap, the reply is delivered and the user is told", async () => {
  const claude = await ClaudeCode.connected(RULES, ({ tools }) => (tools?.length ? FLATTERY : "ok"));
  const terminal = await claude.terminal();
  await terminal.submit("go");
  // The client draws the two in either order.
  await terminal.shows(/absolutely right/);
  await terminal.shows(/still breaks the rule "no-flattery" after 2 redrafts/);
  expect(claude.model.requests.filter(isRedraft)).toHaveLength(2);
});

test("at the cap in -p, which shows no notices, the reply says so", async () => {
  const claude = await ClaudeCode.connected({ ...RULES, redrafts: 1 }, () => FLATTERY);
  expect(await claude.print("go")).toBe(
    `${FLATTERY}\n\n[Copydesk: This reply still breaks the rule "no-flattery" after 1 redraft.]\n`,
  );
});

test("whenExhausted: block withholds the reply", async () => {
  const claude = await ClaudeCode.connected({ ...RULES, whenExhausted: "block" }, () => FLATTERY);
  expectOnly(
    { printed: await claude.print("go"), transcript: claude.transcript() },
    "Copydesk withheld",
    "absolutely",
  );
});

test("when the side call fails, the draft is delivered with its fixes and a notice", async () => {
  const claude = await ClaudeCode.connected(RULES, (request) =>
    isRedraft(request) ? { status: 400 } : `${FLATTERY} We utilize it.`,
  );
  expect(await claude.print("go")).toMatch(
    /^You're absolutely right about that\. We use it\.\n\n\[Copydesk: /,
  );
});

const STEPS = `${FLATTERY} Run \`deploy --dry-run\` first.`;

test.each([
  ["lost a flag", "Run `deploy` first.", "deploy --dry-run"],
  ["answers the request", "Understood, I'll run `deploy --dry-run` first.", "spoke of the task"],
  ["was cut off", "Run `deploy --dry-run` and", "before its end"],
])("a redraft that %s is asked for again", async (_, faulty, told) => {
  const claude = await ClaudeCode.connected(RULES, [STEPS, faulty, "Run `deploy --dry-run` first."]);
  expect(await claude.print("go")).toBe("Run `deploy --dry-run` first.\n");
  expect(claude.model.requests.filter(isRedraft)[1]?.latest.split("was not used")[1]).toContain(told);
});

test("when every redraft is faulty, the first draft is delivered with a notice", async () => {
  const claude = await ClaudeCode.connected(RULES, (request) =>
    isRedraft(request) ? "Let me check first." : STEPS,
  );
  expect(await claude.print("go")).toContain(`${STEPS}\n\n[Copydesk: This reply still breaks`);
});

test("an empty redraft of a closing remark removes it", async () => {
  const claude = await ClaudeCode.connected(RULES, [`It is a cache.\n\n${FLATTERY}`, []]);
  expect((await claude.print("go")).trim()).toBe("It is a cache.");
});
