import { appendFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { AuditLog } from "../../src/runtime/storage/audit-log";
import { KEY } from "../support/fake-secrets";
import { CODENAME, HOUSE, KEYS, rules } from "../support/rules";
import { Scratch } from "../support/scratch";

const reply = (box: Scratch, response_text: string) =>
  box.hook({ hook_event_name: "PreResponse", response_text });
const files = (box: Scratch) => {
  const folder = join(box.config, "copydesk", "audit");
  return readdirSync(folder).map((name) => join(folder, name));
};

test("log shows what was changed, by which rule and when, and skips a damaged line", async () => {
  const box = new Scratch(rules(HOUSE));
  await reply(box, "Clean.");
  await reply(box, "Utilize it.");
  appendFileSync(files(box)[0], '\n{"version":1,"ti');
  await reply(box, "Delve into it.");
  expect((await box.copydesk(["log"])).stdout).toMatch(
    /^20\d\d-.* response modify in .*\n {2}fix: Write "Use" for "Utilize"\. \[house\]\n20.*\n.*Look at.*\n$/,
  );
  expect(JSON.parse((await box.copydesk(["log", "--json", "-n", "1"])).stdout)).toMatchObject({
    version: 1,
    session: "s1",
    findings: [{ rule: "house", from: "Delve into", to: "Look at" }],
  });
  expect((await box.copydesk(["log", "--rule", "other"])).stdout).toBe("");
  expect(statSync(files(box)[0]).mode & 0o777).toBe(0o600);
});

test("even at full, nothing that a rule hid is kept", async () => {
  const ids = { id: "ids", check: "regex", pattern: "CUST-\\d+", replace: "CUST-n" };
  const quoting = { id: "quotes", check: "regex", pattern: "Mail .*", action: "warn" };
  const box = new Scratch({
    ...rules(HOUSE, KEYS, CODENAME, ids, quoting),
    use: ["screen-share"],
    audit: "full",
  });
  await reply(box, `Utilize ${KEY} for CUST-4711.\n\nMail pat@corp.test`);
  await reply(box, "Project Heron");
  const log = box.read(files(box)[0]);
  expect(log).toContain('"before":"Utilize [REDACTED] for [REDACTED].');
  expect(log).not.toMatch(/api03|4711|pat@|Heron/);
});

test("audit: off writes nothing, and neither does check", async () => {
  const box = new Scratch({ ...rules(HOUSE), audit: "off" });
  await reply(box, "Utilize it.");
  box.setRules(rules(HOUSE));
  await box.check("Utilize it.");
  expect((await box.copydesk(["log"])).stdout).toBe("");
});

test("concurrent writers lose no entry", async () => {
  const box = new Scratch(rules(HOUSE));
  await Promise.all(Array.from({ length: 10 }, () => reply(box, "Utilize it. ".repeat(40))));
  expect((await box.copydesk(["log", "--json"])).stdout.trim().split("\n")).toHaveLength(10);
});

test("the log is bounded, and keeps the newest entries", async () => {
  const box = new Scratch();
  const log = new AuditLog(box.config);
  for (let i = 0; i < 150; i++) {
    await log.append({
      time: "",
      session: `${i}`,
      cwd: "",
      channel: "response",
      decision: "modify",
      findings: [],
      before: "x".repeat(100_000),
    });
  }
  expect(files(box).reduce((size, file) => size + statSync(file).size, 0)).toBeLessThan(9 << 20);
  expect((await log.read()).at(-1)?.session).toBe("149");
});

test("a gate's entry names the command without its secret, and says whether the gate asked", async () => {
  const gate = { id: "g", pattern: "gate", decision: "ask", when: { runs: "deploy" }, message: "Sure?" };
  const box = new Scratch({ nudges: [gate] });
  const tool_input = { command: `deploy --key ${KEY}` };
  await box.hook({ hook_event_name: "PreToolUse", tool_name: "Bash", tool_input });
  expect(JSON.parse((await box.copydesk(["log", "--json"])).stdout)).toMatchObject({
    gate: "ask",
    subject: "deploy --key [REDACTED]",
  });
  expect((await box.copydesk(["log"])).stdout).toContain("call: deploy --key [REDACTED]");
});
