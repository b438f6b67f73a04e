import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/paths";
import { reachTable } from "../../scripts/reach-table";
import { ADAPTERS } from "../../src/agents";
import type { TranscriptFormat } from "../../src/agents/adapter";
import { HOOK_ROUTES } from "../../src/agents/hook-routes";
import { hookArguments, powershellLine } from "../../src/agents/settings/hook-line";
import { isAgreement } from "../../src/engine/events/questions";

const SEEDED = { seed: 7, numRuns: 100 };
const formatOf = (agent: string) =>
  ADAPTERS.find(({ name }) => name === agent)?.transcripts as TranscriptFormat;

function eventsIn(agent: string, rows: unknown[]) {
  const reader = formatOf(agent).createReader(["prompt", "reply", "tool-result"]);
  const entries = [...rows.flatMap((row) => reader.read(Buffer.from(JSON.stringify(row)))), ...reader.end()];
  return entries.flatMap(({ events }) => events);
}

test("the README's table of what reaches where is the one that the capabilities give", () => {
  const rows = readFileSync(join(ROOT, "README.md"), "utf8")
    .split("\n")
    .map((line) =>
      line
        .split("|")
        .slice(1, -1)
        .map((cell) => cell.trim()),
    );
  const [head, ...body] = reachTable();
  const start = rows.findIndex((row) => row.join() === head.join());
  expect(rows.slice(start + 2, start + 2 + body.length)).toEqual(body);
});

test.each(["yes", "Y", "Yes, please.", '"ok go ahead"', "Go ahead", "sure, do it"])("%j agrees", (prompt) => {
  expect(isAgreement(prompt)).toBe(true);
});

test.each([
  "no",
  "",
  "Yes, but not on main",
  "ok, don't",
  "Yesterday's build failed",
  "okay, why?",
  "Say yes",
  "yes, run the tests first",
])("%j does not agree", (prompt) => expect(isAgreement(prompt)).toBe(false));

test("the PowerShell line keeps a path as text", () => {
  const folder = "C:\\Users\\Zoë O’Neil's $x";
  expect(powershellLine(folder, hookArguments(folder, "gemini"))).toBe(
    "if (Test-Path -LiteralPath 'C:\\Users\\Zoë O’’Neil''s $x\\copydesk\\bin\\copydesk.cmd') " +
      "{ & 'C:\\Users\\Zoë O’’Neil''s $x\\copydesk\\bin\\copydesk.cmd' hook --agent gemini --config-dir 'C:\\Users\\Zoë O’’Neil''s $x' }",
  );
});

test("an older Codex's rollout gives its prompts, exit codes and replies", () => {
  const item = (payload: object) => ({ type: "response_item", payload });
  const call = (call_id: string, name: string, input: object) =>
    item({ type: "function_call", call_id, name, arguments: JSON.stringify(input) });
  const output = (call_id: string, text: string) =>
    item({ type: "function_call_output", call_id, output: text });
  const reply = (text: string) =>
    item({ type: "message", role: "assistant", content: [{ type: "output_text", text }] });
  expect(
    eventsIn("codex", [
      { type: "event_msg", payload: { type: "user_message", message: "Test it." } },
      reply("I will."),
      call("a", "shell", { command: ["bash", "-lc", "npm test"] }),
      output("a", JSON.stringify({ output: "1 failed", metadata: { exit_code: 1 } })),
      call("b", "exec_command", { cmd: "make" }),
      output("b", "Process running with session ID 7\nOutput:\nProcess exited with code 2"),
      call("c", "write_stdin", { session_id: 7 }),
      output("c", "Process exited with code 0\nOutput:\n"),
      reply("Done."),
    ]),
  ).toMatchObject([
    { type: "prompt", text: "Test it.", isTyped: true },
    { type: "reply", text: "I will.", isLast: false },
    { type: "tool-result", call: { line: "npm test" }, failed: true, text: "1 failed" },
    { type: "tool-result", call: { line: "make" }, failed: false, isUnfinished: false },
    { type: "reply", text: "Done.", isLast: true },
  ]);
});

test("a patch that a script applied in Codex is read from what Codex did", () => {
  const changes = {
    "/a.md": { type: "add", content: "One.\n" },
    "/b.md": { type: "update", unified_diff: "@@ -1 +1 @@\n-old\n+new" },
  };
  const item = { type: "FileChange", id: "1", status: "completed", changes };
  expect(eventsIn("codex", [{ type: "event_msg", payload: { type: "item_completed", item } }])).toMatchObject(
    [
      { failed: false, call: { path: "/a.md", content: "One.\n" } },
      { failed: false, call: { path: "/b.md", edits: [{ find: "old", replace: "new" }] } },
    ],
  );
});

// Values of any shape, under the keys and names that the adapters look for.
const KEYS =
  `type payload item data id role content text name arguments input output call_id command cwd exit_code toolCallId toolName
  toolCalls args status result success error part tool tool_name tool_input tool_response toolArgs toolResult prompt texts callID
  session_id workdir prompt_response`.split(/\s+/);
const WORDS =
  `response_item event_msg session_meta item_completed CommandExecution function_call function_call_output message assistant
  user gemini success user.message tool.execution_start tool.execution_complete bash Bash shell apply_patch edit replace web_fetch
  write_stdin constructor __proto__`.split(/\s+/);
const { row: anyRow } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom(...WORDS),
    fc.jsonValue({ maxDepth: 0 }),
    tie("row"),
    fc.array(tie("row"), { maxLength: 2 }),
  ),
  row: fc.dictionary(fc.constantFrom(...KEYS), tie("value"), { minKeys: 6, maxKeys: 12 }),
}));

test.each(HOOK_ROUTES)("no payload or row makes the adapter of $name throw", (route) => {
  fc.assert(
    fc.property(
      fc.array(anyRow, { maxLength: 4 }),
      fc.constantFrom(...route.events),
      (rows, hook_event_name) => {
        expect(eventsIn(route.name, rows)).toBeInstanceOf(Array);
        const body = { ...(rows[0] as object), hook_event_name };
        const exchange = route.decode({ endpoint: route.name, caller: { sessionId: "s", cwd: "/" }, body });
        expect(exchange?.encode({})).toBeInstanceOf(Object);
      },
    ),
    SEEDED,
  );
});
