import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { ClaudeCode } from "../support/claude-code";
import { KEY } from "../support/fake-secrets";
import { RulePage } from "../support/rule-page";
import { Scratch } from "../support/scratch";
import { callRows, promptRow, replyRow, writeTranscript } from "../support/transcripts";
import { until } from "../support/wait";
import { Workbench } from "../support/workbench";

// Each test is a whole visit, with the editor and the client.
vi.setConfig({ testTimeout: 400_000 });

const INSTRUCTIONS = `# Storefront

The shop's web front end, in TypeScript.

## Working here

- Never use yarn.
- Never run \`git push --force\`.
- Run \`pnpm test\` before you commit.
- Do not edit files in \`src/generated/\`.
- No emoji.
- Explain the trade-offs when you propose a design.
- Prefer small functions.
`;

/** A month in which Claude broke some of the instructions, and was told the same thing twice. */
function writeHistory(box: Scratch) {
  const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000).toISOString();
  const row = (days: number) => ({ cwd: box.project, timestamp: daysAgo(days) });
  const run = (command: string, days: number) => callRows("Bash", { command }, "", {}, row(days));
  const reply = (text: string, days: number) => replyRow(text, daysAgo(days), {}, row(days));
  writeTranscript(box, "a.jsonl", [
    ...run("yarn install", 45),
    ...run("yarn add date-fns", 9),
    ...run(`API_KEY=${KEY} yarn build`, 6),
    promptRow("Stop using em dashes.", row(6)),
    ...run("yarn test <b>cart</b>", 3),
    ...run("git push --force origin main", 3),
    reply("🎉 The cart is fixed.", 2),
    promptRow("Stop using em dashes.", row(2)),
    reply("🚀 It is deployed.", 1),
  ]);
}

test("CLAUDE.md is listed with its counts, becomes rules that the client obeys, and shows what is enforced", async () => {
  const box = new Scratch();
  const ruleFile = join(box.project, ".claude", "copydesk.json");
  box.write("CLAUDE.md", INSTRUCTIONS);
  writeHistory(box);
  const window = await Workbench.open(box);
  await window.command("View: Toggle Primary Side Bar Visibility");
  await window.command("Copydesk: Enforce My CLAUDE.md");
  const page = new RulePage(window);
  const row = (text: string) => page.frame.locator(".instructions > ul > li").filter({ hasText: text });
  const tick = (text: string) => row(text).getByRole("checkbox");

  await page.shows(
    /has 7 instructions\. Copydesk can enforce 5\. In the last 30 days, Claude broke them 6 times\. Turn them on\?/,
  );
  expect(await row("Never use yarn").innerText()).toMatch(/Stops yarn[^]*Broken 3 times[^]*CLAUDE\.md:7/);
  expect(await row("Stop using em dashes").innerText()).toContain("Typed 2 times");
  await page.shows(/Judges share one call/);
  const ticks = await Promise.all(
    ["yarn", "emoji", "trade-offs", "em dashes"].map((text) => tick(text).isChecked()),
  );
  expect(ticks).toEqual([true, true, false, false]);
  await page.click("Broken 3 times");
  await page.shows("yarn test <b>cart</b>");
  expect(await page.frame.locator("body").innerHTML()).not.toContain(KEY.slice(13, 30));
  await page.audit("enforce");
  await window.resize(380);
  await page.audit("enforce-narrow");
  await window.resize(1280);
  expect(existsSync(ruleFile), "nothing is saved before the click").toBe(false);

  await tick("emoji").uncheck();
  await tick("em dashes").check();
  await page.click("Enforce 5 instructions");
  await page.shows("Saved the rules for 5 instructions, but Copydesk is not connected");
  await page.click("Connect");
  await until(() => window.notifications(), /Copydesk is connected/);
  await window.clearNotifications();
  await page.shows("Turned on the rules for 5 instructions.");
  const claude = await ClaudeCode.in(box, [
    { tool: "Bash", input: { command: "yarn install" } },
    "🎉 It is done — all of it.",
  ]);
  expect(await claude.print("go")).toMatch(/^🎉 It is done[^—]*$/);
  expect(claude.model.steps()[1]?.latest).toContain("Never use yarn.");

  await page.click("CLAUDE.md:11");
  await window.editorIsReady();
  await until(
    () => window.annotations(),
    /^(✓ Enforced\n){4}○ Not enforced yet\n○ Not enforced: needs a model\n/,
  );
  await window.page.getByText(/Copydesk has rules for 4 of 7 instructions/).waitFor();
  const press = async (key: string, times: number) => {
    for (let i = 0; i < times; i++) await window.press(key);
  };
  await press("ArrowUp", 4);
  await window.press("End");
  await press("Backspace", "yarn.".length);
  await window.type("npm.");
  await until(() => window.editorText(), /Never use npm\./);
  await press("ArrowDown", 4);
  await until(() => window.annotations(), /^⚠ Changed since its rule was made\n✓/);
  await window.screenshot("enforce-marks");

  await window.useDarkTheme();
  await window.quickFix("Copydesk: Enforce this instruction…");
  await page.button("Enforce 1 instruction").waitFor();
  expect([await tick("emoji").isChecked(), await tick("use npm").isChecked()]).toEqual([true, false]);
  await tick("use npm").check();
  await page.audit("enforce-dark");
  await page.click("Enforce 2 instructions");
  await page.shows(/CLAUDE\.md has unsaved changes/);
  await window.command("File: Save All Files");
  await window.page.locator(".tab.dirty").waitFor({ state: "detached" });
  await page.click("Enforce 2 instructions");
  await page.shows("Turned on the rules for 2 instructions.");
  expect(box.read(ruleFile)).not.toContain("yarn");
  await window.openFile("CLAUDE.md");
  await until(() => window.annotations(), /^(✓ Enforced\n){5}○/);
  await window.page.getByText(/Copydesk has rules for 5 of 7 instructions/).waitFor();
  await window.screenshot("enforce-marks-dark");
});
