import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { KEY, PEM } from "../support/fake-secrets";
import { CODENAME, FLATTERY, HOUSE, KEYS, NO_FLATTERY, rules } from "../support/rules";
import { Scratch } from "../support/scratch";

const ALL = rules(HOUSE, KEYS, NO_FLATTERY, CODENAME);
const response = (response_text: string, more = {}) => ({
  hook_event_name: "PreResponse",
  response_text,
  ...more,
});
const stop = (last_assistant_message: string, stop_hook_active = false) => ({
  hook_event_name: "Stop",
  last_assistant_message,
  stop_hook_active,
});

test.each([
  "",
  "{not json",
  "null",
  "[]",
  '"text"',
  '{"hook_event_name":"PreResponse","response_text":7}',
  '{"hook_event_name":"PreToolUse","tool_name":"Bash"}',
  '{"hook_event_name":"FutureEvent","cwd":7}',
  JSON.stringify(response("Clean.")),
])("prints nothing and exits with 0 for %j", async (input) => {
  expect(await new Scratch(ALL).copydesk(["hook"], input)).toEqual({ code: 0, stdout: "", stderr: "" });
});

test("an event past the limit is refused by name", async () => {
  expect((await new Scratch(ALL).hook(response("a".repeat(33 << 20)))).systemMessage).toContain(
    "limit of 32 MB",
  );
});

test("with no rule file it says nothing and writes nothing", async () => {
  const box = new Scratch();
  expect(await box.hook(response("We utilize it."))).toBeUndefined();
  expect(readdirSync(box.config)).toEqual([]);
});

test("PreResponse modifies, denies, and gives up at the cap", async () => {
  const box = new Scratch(ALL);
  expect(await box.hook(response("We utilize it."))).toEqual({
    hookSpecificOutput: {
      hookEventName: "PreResponse",
      permissionDecision: "modify",
      modifiedResponse: "We use it.",
    },
  });
  expect((await box.hook(response(FLATTERY, { attempt: 2 }))).hookSpecificOutput).toMatchObject({
    permissionDecision: "deny",
    permissionDecisionReason: expect.stringContaining("Start with the fact."),
  });
  expect(await box.hook(response(FLATTERY, { attempt: 3 }))).toEqual({
    systemMessage: expect.stringContaining("after 2 redrafts"),
  });
  expect(JSON.stringify(await box.hook(response("Project Heron")))).toMatch(/^(?!.*Heron).*"deny"/);
});

test("Stop asks for a redraft up to the cap, and starts again with the next turn", async () => {
  const box = new Scratch(ALL);
  const asks = async (isActive: boolean) =>
    Boolean((await box.hook(stop(FLATTERY, isActive))).hookSpecificOutput);
  expect([await asks(false), await asks(true), await asks(true), await asks(false)]).toEqual([
    true,
    true,
    false,
    true,
  ]);
  expect(await box.hook(stop("We utilize it."))).toBeUndefined();
});

async function screenAfter(box: Scratch, deltas: string[]) {
  const calls = deltas.map((delta, index) => ({
    hook_event_name: "MessageDisplay",
    message_id: "m",
    index,
    delta,
    final: index === deltas.length - 1,
  }));
  // The later of each two calls starts first.
  const shown: string[] = [];
  for (let i = 0; i < calls.length; i += 2) {
    const answers = calls
      .slice(i, i + 2)
      .reverse()
      .map(async (call) => (await box.hook(call))?.hookSpecificOutput.displayContent ?? call.delta);
    shown.push(...(await Promise.all(answers)).reverse());
  }
  return shown.join("");
}

test.each([
  ["an open fence", ["```\n", "utilize\n", "```\n", "utilize"], "```\nutilize\n```\nuse"],
  ["a PEM block", `A\n${PEM}\nB`.split(/(?<=\n)/), "A\n[REDACTED]\nB"],
  ["a key cut in two", [`Use ${KEY.slice(0, 20)}`, `${KEY.slice(20)}.\n`, ""], "Use [REDACTED].\n"],
  ["blocked text", ["Hi.\n", "Project Heron\n", "ships."], /^\[Copydesk withheld[^\n]*\]$/],
])("MessageDisplay calls that overlap and come out of order handle %s", async (name, deltas, expected) => {
  const screen = await screenAfter(new Scratch(name === "blocked text" ? ALL : rules(HOUSE, KEYS)), deltas);
  expect(screen).toEqual(typeof expected === "string" ? expected : expect.stringMatching(expected));
});

test("a MessageDisplay call whose predecessor never comes is still answered", async () => {
  const answer = await new Scratch(ALL).hook({
    hook_event_name: "MessageDisplay",
    message_id: "m",
    index: 3,
    final: true,
    delta: KEY,
  });
  expect(answer.hookSpecificOutput.displayContent).toBe("[REDACTED]");
});

test("UserInputChange is silent until assist is set", async () => {
  const event = { hook_event_name: "UserInputChange", input: "fix teh tests", cursor_position: 13 };
  expect(await new Scratch(ALL).hook(event)).toBeUndefined();
  expect(await new Scratch({ assist: { tokens: true, spelling: true } }).hook(event)).toEqual({
    suggestion: "fix the tests",
    annotation: expect.stringMatching(/^~\d+ tokens · Did you mean: the\?$/),
  });
});

test("an outbound message is rewritten or blocked once it is final", async () => {
  const box = new Scratch(ALL);
  const send = (text: string, finalize = true) =>
    box.hook({ hook_event_name: "pre_gateway_text_send", text, finalize });
  expect(await send(`Use ${KEY}`)).toEqual({ action: "rewrite", text: "Use [REDACTED]" });
  expect(await send("Project Heron")).toEqual({
    action: "block",
    text: expect.not.stringContaining("Heron"),
  });
  expect(await send("Project Heron", false)).toBeUndefined();
});
