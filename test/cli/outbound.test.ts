import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/paths";
import { execute, Scratch } from "../support/scratch";

const send = (box: Scratch, text: string, more = {}) =>
  box.hook({
    hook_event_name: "pre_gateway_text_send",
    platform: "telegram",
    chat_id: "42",
    mode: "streaming",
    is_edit: true,
    finalize: true,
    text,
    ...more,
  });

function withExample(name: string) {
  const box = new Scratch();
  cpSync(join(ROOT, "examples", "outbound"), box.project, { recursive: true });
  box.setRules(box.read(`${name}.json`));
  return box;
}

test.each([
  ["redact", "Mail pat@corp.test", {}, { action: "rewrite", text: "Mail [REDACTED]" }],
  ["redact", "Mail pat@corp.test", { finalize: false }, undefined],
  [
    "policy",
    "Project Heron",
    {},
    { action: "block", text: expect.stringMatching(/^(?!.*Heron).*not public yet/) },
  ],
  ["policy", "Project Heron", { platform: "slack" }, undefined],
  [
    "sources",
    "See [a](https://a.test).",
    {},
    { action: "rewrite", text: "See [a](https://a.test).\n\nSources:\nhttps://a.test" },
  ],
])("the example %s on %j with %j", async (name, text, more, answer) => {
  expect(await send(withExample(name), text, more)).toEqual(answer);
});

test("the audit example keeps what was sent", async () => {
  const box = withExample("audit");
  await send(box, "Mail pat@corp.test");
  expect(JSON.parse(box.read("sent.jsonl"))).toMatchObject({ chat_id: "42", text: "Mail [REDACTED]" });
});

test("a handler's error is logged, and the first to rewrite or block wins", async () => {
  const commands = [
    "exit 1",
    `echo '{"action":"allow"}'`,
    `echo '{"action":"rewrite","text":"First"}'`,
    `echo '{"action":"block"}'`,
  ];
  const box = new Scratch({ hooks: { pre_gateway_text_send: commands.map((command) => ({ command })) } });
  expect(await send(box, "Hi")).toEqual({ action: "rewrite", text: "First" });
  expect((await box.copydesk(["log"])).stdout).toContain("exited with code 1");
});

const node = (args: string[], input = "") =>
  execute(process.execPath, args, { cwd: ROOT, env: new Scratch().env }, input);

test("the example gateway runs on the library, as an ES module", async () => {
  const { stdout } = await node(["examples/gateway/gateway.mjs"], "Mail pat@corp.test\nProject Heron\n");
  expect(stdout).toBe('Mail [REDACTED]\nCopydesk withheld this text under the rule "embargo".\n');
});

test("the library filters a stream and answers an event, from CommonJS", async () => {
  const script = `
    const { createCopydesk, DeniedError } = require("copydesk");
    const desk = createCopydesk({ rules: { use: ["uk-spelling", "plain-speech", "safe-shell"] } });
    (async () => {
      const seen = [];
      try {
        for await (const part of desk.filter(["The col", "or.\\n\\n", "Great question!"])) seen.push(part);
      } catch (error) {
        seen.push(error instanceof DeniedError && error.result.decision);
      }
      const gated = await desk.answer({ hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: "git push -f" } });
      console.log(JSON.stringify([...seen, gated.hookSpecificOutput.permissionDecision, await desk.answer({ hook_event_name: "Stop" })]));
    })();`;
  expect(JSON.parse((await node(["-e", script])).stdout)).toEqual(["The colour.\n\n", "deny", "deny", {}]);
});

test("a scheduled job, which may go to any platform, gets the rules of them all", async () => {
  const box = new Scratch({ rules: [{ id: "r", check: "words", words: { a: "b" }, platforms: ["slack"] }] });
  expect([await send(box, "a"), await send(box, "a", { platform: "cron" })]).toEqual([
    undefined,
    { action: "rewrite", text: "b" },
  ]);
});

test("check --on outbound runs the handlers, and denies what hook blocks", async () => {
  const command = `echo '{"action":"block","reason":"No."}'`;
  const box = new Scratch({ hooks: { pre_gateway_text_send: { command } } });
  expect(await send(box, "Hello.")).toMatchObject({ action: "block" });
  expect(await box.check("Hello.", ["--on", "outbound"])).toMatchObject({ code: 1, decision: "deny" });
});
