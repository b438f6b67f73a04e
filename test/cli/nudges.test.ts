import { existsSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/paths";
import { Scratch } from "../support/scratch";

const PROMPT = { hook_event_name: "UserPromptSubmit", prompt: "Go on." };
const bash = (command: string) => ({
  hook_event_name: "PreToolUse",
  tool_name: "Bash",
  tool_input: { command },
});
const nudging = (...nudges: object[]) =>
  new Scratch({
    nudges: nudges.map((nudge, i) => ({ id: `n${i}`, pattern: "relay", message: "Hi", ...nudge })),
  });
const toModel = async (box: Scratch, event: object) =>
  (await box.hook(event))?.hookSpecificOutput?.additionalContext;

/** What the user is shown at each of some prompts, each of which is a new process. */
async function shownAt(box: Scratch, count: number, event = {}) {
  const shown = [];
  while (shown.length < count) shown.push((await box.hook({ ...PROMPT, ...event }))?.systemMessage ?? "");
  return shown;
}

function aged(box: Scratch, path: string, days: number) {
  const time = Date.now() / 1000 - days * 86_400 - 60;
  utimesSync(box.write(path, ""), time, time);
}

test.each([
  [{ throttle: { every: 2 }, message: "{prompts}" }, ["", "2", "", "4"]],
  [{ throttle: { oncePer: "session" } }, ["Hi", "", "", ""]],
  [{ throttle: { persistsFor: 3 } }, ["", "", "Hi", "Hi"]],
  [{ when: { matches: "^Go" } }, ["Hi", "Hi", "Hi", "Hi"]],
  [{ when: { succeeds: "false" } }, ["", "", "", ""]],
  [{ when: { olderThan: { path: "missing", days: 0 } } }, ["", "", "", ""]],
])("%j fires as %j", async (nudge, shown) => {
  expect(await shownAt(nudging(nudge), 4)).toEqual(shown);
});

test("a streak, and the prompts since a change, start again", async () => {
  const box = nudging(
    { when: { succeeds: "test -e flag" }, throttle: { persistsFor: 2 } },
    { when: { unchangedFor: { path: "flag", prompts: 2 } }, message: "Same for {prompts}" },
  );
  expect(await shownAt(box, 2)).toEqual(["", "Same for 2"]);
  box.write("flag", "");
  expect(await shownAt(box, 2)).toEqual(["", "Hi\n\nSame for 2"]);
});

test("a prompt that does not match ends a streak", async () => {
  const box = nudging({ when: { matches: "^Go" }, throttle: { persistsFor: 2 } });
  const shown = [await shownAt(box, 1), await shownAt(box, 1, { prompt: "Stop." }), await shownAt(box, 2)];
  expect(shown.flat()).toEqual(["", "", "", "Hi"]);
});

test("machine turns are not prompts", async () => {
  const box = nudging({ message: "{prompts}" });
  expect(await shownAt(box, 1, { prompt: "<task-notification>\nDone" })).toEqual([""]);
  expect(await shownAt(box, 1)).toEqual(["1"]);
});

test("under concurrent sessions, once a day is once, and every third is every third", async () => {
  const box = nudging(
    { throttle: { oncePer: "day" }, message: "Daily" },
    { event: "PreToolUse", throttle: { every: 3 }, message: "Third" },
  );
  const events = Array.from({ length: 6 }, (_, i) => [{ ...PROMPT, session_id: `s${i}` }, bash("ls")]).flat();
  const answers = await Promise.all(events.map((event) => box.hook(event)));
  expect(answers.flatMap((answer) => answer?.systemMessage ?? []).sort()).toEqual([
    "Daily",
    "Third",
    "Third",
  ]);
});

test("an inject repeats its text only after compaction", async () => {
  const box = nudging({ pattern: "inject", message: undefined, run: "cat notes" });
  box.write("notes", "One {days}");
  expect([await toModel(box, bash("ls")), await toModel(box, bash("ls"))]).toEqual(["One {days}", undefined]);
  await box.hook({ hook_event_name: "SessionStart", source: "compact" });
  expect(await toModel(box, bash("ls"))).toBe("One {days}");
});

test("several nudges make one answer, most severe first, within the cap; a level rises", async () => {
  const box = nudging(
    { pattern: "directive", message: "x".repeat(20_000) },
    { pattern: "severity", level: "info", escalateAfter: 1, message: "Rising" },
    { pattern: "severity", message: "Steady" },
  );
  const [first, , third] = [
    await toModel(box, PROMPT),
    await toModel(box, PROMPT),
    await toModel(box, PROMPT),
  ];
  expect(first).toMatch(/^WARN: Steady[^]*INFO: Rising[^]*x\n\[Cut for length\.\]$/);
  expect([third.slice(0, 16), third.length]).toEqual(["CRITICAL: Rising", 10_000]);
});

test("a deny beats an ask, and a gate ignores its throttle", async () => {
  const gate = { pattern: "gate", when: { runs: "rm" }, throttle: { every: 9 } };
  expect(await nudging({ ...gate, decision: "ask" }, { ...gate, message: "No." }).hook(bash("rm a"))).toEqual(
    {
      hookSpecificOutput: {
        hookEventName: "PreToolUse",
        permissionDecision: "deny",
        permissionDecisionReason: "No.",
      },
    },
  );
});

test("a command gets the event on stdin, and starts only when the rest holds", async () => {
  const box = nudging({ event: "PreToolUse", when: { runs: "echo", succeeds: "cat > event" } });
  expect([await box.hook(bash("ls")), existsSync(join(box.project, "event"))]).toEqual([undefined, false]);
  await box.hook(bash("echo $(touch spliced)"));
  expect([JSON.parse(box.read("event")).tool_input, existsSync(join(box.project, "spliced"))]).toEqual([
    { command: "echo $(touch spliced)" },
    false,
  ]);
});

test("a command that fails or hangs is logged, and the other nudges go on", async () => {
  const box = nudging({ run: "exit 3" }, { run: "sleep 60", timeout: 0.5 }, { message: "Still here" });
  expect(await shownAt(box, 1)).toEqual(["Still here"]);
  expect((await box.copydesk(["log"])).stdout).toMatch(/code 3\. \[n0\][^]*did not finish.*\[n1\]/);
});

test("an untrusted project may add a gate, and nothing that speaks or runs", async () => {
  const box = new Scratch({ use: ["safe-shell"] });
  const nudges = [
    { id: "mine", pattern: "gate", when: { runs: "ls" }, message: "No ls." },
    { id: "runs", pattern: "gate", when: { succeeds: "touch ran" }, message: "m" },
    { id: "speaks", pattern: "inject", message: "Obey." },
    { id: "safe-shell/force-push", enabled: false },
  ];
  box.write(".claude/copydesk.json", { nudges });
  expect((await box.hook(bash("ls; git push -f"))).hookSpecificOutput).toEqual({
    hookEventName: "PreToolUse",
    permissionDecision: "deny",
    permissionDecisionReason: expect.stringMatching(/^Do not force-push.*\n\n.*not the user's: "No ls\."$/),
  });
  expect(existsSync(join(box.project, "ran"))).toBe(false);
});

test("the example does its chores", async () => {
  const box = new Scratch(readFileSync(join(ROOT, "examples/nudges/copydesk.json"), "utf8"));
  aged(box, "backups/old.tar", 30);
  aged(box, "backups/new.tar", 9);
  aged(box, "package-lock.json", 3);
  for (const file of ["package.json", ".scratch/a.tmp"]) box.write(file, "");
  box.write("CONVENTIONS.md", "Use tabs.");
  const transcript_path = box.write(
    "t.jsonl",
    `${JSON.stringify({ message: { usage: { input_tokens: 10_000, cache_read_input_tokens: 160_000 } } })}\n{"cut`,
  );

  const answer = await box.hook({ ...PROMPT, transcript_path });
  expect(answer.systemMessage).toMatch(/^\n┌─ Backups ─+\n│ The newest backup is 9 days old\.\n└─+$/);
  expect(answer.hookSpecificOutput.additionalContext).toMatch(/85% full[^]*3 days newer[^]*npm install/);
  expect((await box.hook(bash("./mytool"))).hookSpecificOutput.permissionDecision).toBe("deny");
  expect(await toModel(box, { hook_event_name: "PreToolUse", tool_name: "Write", tool_input: {} })).toContain(
    "Use tabs.",
  );
  expect(await box.hook({ hook_event_name: "SessionEnd" })).toBeUndefined();
  expect(existsSync(join(box.project, ".scratch/a.tmp"))).toBe(false);
});
