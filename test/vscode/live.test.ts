import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { KEY } from "../support/fake-secrets";
import { RulePage } from "../support/rule-page";
import { FLATTERY, HOUSE, NO_FLATTERY, rules } from "../support/rules";
import { Scratch } from "../support/scratch";
import { callRows, replyRow, writeTranscript } from "../support/transcripts";
import { until } from "../support/wait";
import { Workbench } from "../support/workbench";

const REPLIES = [
  "We utilize a queue for <b>retries</b>.",
  `${FLATTERY} The lock is never released.`,
  "The tests pass.",
  `Utilize ${KEY} for staging.`,
  "Let me delve into the stack trace first.",
  "It is a seamless upgrade.",
];

test("a replay counts past replies with the open form's rule, shows no secret, and can be cancelled", async () => {
  const nudges = [{ id: "no-yarn", pattern: "gate", when: { runs: "yarn" }, message: "Use pnpm." }];
  const box = new Scratch({ ...rules(HOUSE, NO_FLATTERY), nudges, use: ["secrets"] });
  const rows = Array.from({ length: 240 }, (_, i) =>
    replyRow(REPLIES[i % 6], new Date(Date.UTC(2026, 2, 1 + ((i * i * 7) % 23))).toISOString()),
  );
  writeTranscript(box, "a.jsonl", [
    ...rows,
    ...callRows("Bash", { command: "yarn add zod" }),
    '{"type":"assistant","mess',
  ]);
  const window = await Workbench.open(box);
  await window.command("View: Toggle Primary Side Bar Visibility");
  const page = await RulePage.open(window);
  await page.add("Replace or ban words");
  await page.field("Find 1").fill("seamless");
  await page.field("Replacement 1").fill("smooth");
  await window.command("Copydesk: Replay Rules on Past Replies");
  await page.click("Run replay");
  await page.shows(/broken 201 times in 1 session. Of 240 replies: 160 fixed, 40 sent back.*1 line of the/);
  expect(await page.row("no-yarn")).toMatch(/would have stopped 1 tool call[^]*yarn add zod/);
  expect(await page.row("replace-seamless")).toMatch(/40 fixed[^]*It is a seamlesssmooth upgrade/);
  expect(await page.row("house")).toMatch(/<b>retries<\/b>[^]*\[REDACTED\]/);
  expect(await page.frame.locator("body").innerHTML()).not.toContain(KEY.slice(13, 30));
  expect(box.read(box.ruleFile)).not.toContain("seamless");
  await page.audit("replay");
  await window.resize(340);
  await page.audit("replay-narrow");
  await page.tab("Rules");
  await page.frame.getByText("Advanced", { exact: true }).click();
  await page.field("Find 2").fill("robust");
  await until(() => page.outcome(), "Delivered with fixes");
  for (const part of [".outcome", ".actions"]) expect(await page.isInSight(part), part).toBe(true);
  await page.audit("rules-narrow");
  await window.resize(1280);

  writeTranscript(
    box,
    "b.jsonl",
    Array.from({ length: 60_000 }, () => replyRow(REPLIES.join("\n\n"))),
  );
  await page.tab("Replay");
  await page.click("Run replay");
  await until(async () => Number(await page.frame.locator("progress").getAttribute("value")) > 0);
  await window.screenshot("replay-running");
  await page.click("Cancel");
  await page.shows(/Cancelled. So far: Rules were broken [\d,]+ times/);
});

test("500 rules and 10,000 words are drawn a page at a time, and an edit changes only its own bytes", async () => {
  const words = Object.fromEntries(Array.from({ length: 10_000 }, (_, i) => [`term${i}x`, `word${i}`]));
  const many = Array.from({ length: 499 }, (_, i) => ({ id: `r${i}`, check: "words", words: [`bad${i}x`] }));
  const box = new Scratch(rules(...many, { id: "glossary", check: "words", words }));
  const before = box.read(box.ruleFile);
  const window = await Workbench.open(box, { "workbench.colorTheme": "Default High Contrast Light" });
  const page = await RulePage.open(window);
  await page.button("Show more (450 left)").waitFor();
  await page.field("Filter 500 rules").fill("term9999x");
  await until(() => page.names(), "glossary");
  await page.click("Edit glossary");
  await page.field("Filter 10,000 rows").fill("term7777");
  await page.field("Replacement 7778").fill("lucky");
  await page.field("Sample text").fill("A term7777x.");
  await until(() => page.field("Result").textContent(), "A lucky.");
  expect(await page.frame.locator("*").count()).toBeLessThan(1000);
  await page.audit("rules-large");
  await page.click("Save");
  await until(() => box.read(box.ruleFile) !== before);
  expect(box.read(box.ruleFile) === before.replace('"word7777"', '"lucky"')).toBe(true);
});

test("a project says what it would run, and can be trusted only once the workspace is", async () => {
  const box = new Scratch(rules(HOUSE));
  const command = `echo ${"harmless ".repeat(12)}; touch ran.txt`;
  box.write(".claude/copydesk.json", { hooks: { PostResponse: { command } } });
  await box.copydesk(["connect", "--bridge"]);
  const settings = {
    "security.workspace.trust.enabled": true,
    "security.workspace.trust.startupPrompt": "never",
  };
  const window = await Workbench.open(box, { ...settings, "copydesk.claudeCommand": inject("client") });
  const ran = async () => {
    await box.hook({ hook_event_name: "PostResponse", response_text: "Hi." });
    return existsSync(join(box.project, "ran.txt"));
  };
  await until(() => window.statusBar(), /Copydesk: On · 1 rule · waiting for trust/);
  const page = await RulePage.open(window);
  await page.shows("touch ran.txt");
  expect(await page.row("house")).toContain("the live screen only");
  expect([await page.button("Trust this project").count(), box.hosts()]).toEqual([0, []]);
  await page.audit("trust-restricted");

  await page.click("Manage Workspace Trust");
  await window.page
    .locator(".workspace-trust-editor")
    .getByRole("button", { name: /^Trust/ })
    .first()
    .click();
  await until(() => box.hosts().length);
  await window.command("Copydesk: Edit Rules");
  await page.button("Trust this project").waitFor();
  await page.audit("trust");
  expect(await ran()).toBe(false);
  await page.click("Trust this project");
  await page.button("Trust this project").waitFor({ state: "detached" });
  expect(await ran()).toBe(true);

  box.write(".claude/settings.local.json", { disableAllHooks: true });
  await until(() => window.statusBar(), /Copydesk: Not working/);
  await page.click("Check connection");
  await until(() => window.notifications(), /"disableAllHooks" in .*settings.local.json/);
  await page.audit("rules-not-working");
});
