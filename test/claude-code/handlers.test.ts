import { cpSync, existsSync, renameSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/paths";
import { ClaudeCode, expectOnly } from "../support/claude-code";
import { Scratch } from "../support/scratch";
import { until } from "../support/wait";

test("the example handlers run once the project is trusted", async () => {
  const box = new Scratch();
  box.env.PATH += delimiter + dirname(process.execPath);
  cpSync(join(ROOT, "examples", "handlers"), box.project, { recursive: true });
  renameSync(join(box.project, "copydesk.json"), box.write(".claude/copydesk.json", ""));
  await box.copydesk(["connect"]);
  const claude = await ClaudeCode.in(box, [
    "Left a TODO.",
    "Left a TODO.",
    "It is on db.internal 🎉 in /home/pat/app, finished.",
  ]);
  expect(await claude.print("go")).toBe("Left a TODO.\n");
  expect(existsSync(join(box.project, "replies.jsonl"))).toBe(false);

  await box.copydesk(["trust"]);
  const terminal = await claude.terminal();
  await terminal.submit("go");
  expectOnly(
    { screen: await terminal.shows(/finished\./) },
    "It is on example.test in ~/app, finished.",
    "TODO",
  );
  expect(claude.model.steps()[2]?.latest).toContain("Do not leave a TODO.");
  await until(() => existsSync(join(box.project, "replies.jsonl")) && box.read("replies.jsonl"));
  expect(JSON.parse(box.read("replies.jsonl"))).toMatchObject({
    hook_event_name: "PostResponse",
    response_text: "It is on example.test in /home/pat/app, finished.",
    decision: "modify",
    transcript_path: expect.stringContaining(".jsonl"),
    permission_mode: "default",
  });
});

test("a chunk handler gets each piece with the session's environment, and its deny withholds the remainder", async () => {
  const command =
    'echo "$ANTHROPIC_BASE_URL" > url; if tee -a chunks | grep -q STOP; then echo "Off topic." >&2; exit 2; fi';
  const claude = await ClaudeCode.connected({ hooks: { PreResponseChunk: { command } } }, [
    { text: ["One.\n\n", "STOP here.\n\n", "Three."] },
  ]);
  expectOnly(
    { printed: await claude.print("go"), transcript: claude.transcript() },
    "Off topic.]",
    "STOP here",
    "Three.",
  );
  const chunks = claude.box
    .read("chunks")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(chunks).toMatchObject([
    { index: 0, final: false, delta: "One.\n\n" },
    { index: 1, message_id: chunks[0].message_id },
  ]);
  expect(claude.box.read("url")).toBe(`${claude.model.url}\n`);
});

test("a handler that hangs costs no reply", async () => {
  const claude = await ClaudeCode.connected({ hooks: { PreResponse: { command: "sleep 60", timeout: 1 } } }, [
    "Done.",
  ]);
  expect(await claude.print("go")).toBe("Done.\n");
});
