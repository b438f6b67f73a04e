import { expect, test } from "vitest";
import { ClaudeCode } from "../support/claude-code";
import { Scratch } from "../support/scratch";
import { until } from "../support/wait";
import { Workbench } from "../support/workbench";

const comments = (text: string) => text.match(/\/\/.*/g);

test("a rule that is added, edited and deleted by clicking is obeyed by the next reply", async () => {
  const box = new Scratch();
  const claude = await ClaudeCode.in(box, () => "We leverage a cache.");
  const window = await Workbench.open(box);
  await window.command("Copydesk: Edit Rules");
  const page = window.webview();
  const click = (name: string) => page.getByRole("button", { name, exact: true }).click();
  const result = () => page.getByLabel("Result").textContent();

  await page.getByRole("heading", { name: "plain-words" }).waitFor();
  const starter = box.read(box.ruleFile);
  await until(result, /look at it: we use a cache in `utilize\(\)`/);
  await window.screenshot("rules-not-connected");
  await click("Connect");
  await page.getByText("Connected through the mod").waitFor();
  await until(() => box.hosts().length);
  await window.command("Notifications: Clear All Notifications");

  await click("Add rule");
  await page.getByLabel("Name").fill("no-jargon");
  await page.getByLabel("Find 1").fill("leverage");
  await page.getByLabel("Replacement 1").fill("use");
  await page.getByLabel("Sample text").fill("Let's delve into it. We leverage a cache in `leverage()`.");
  await until(result, "Let's look at it. We use a cache in `leverage()`.");
  await window.screenshot("rules-form");
  await click("Save rule");
  await until(() => box.read(box.ruleFile), /no-jargon/);
  expect(await claude.print("go")).toBe("We use a cache.\n");
  await window.screenshot("rules-list");

  await click("Edit no-jargon");
  await page.getByLabel("Replacement 1").fill("rely on");
  await click("Save rule");
  await until(() => box.read(box.ruleFile), /rely on/);
  expect(comments(box.read(box.ruleFile))).toEqual(comments(starter));
  expect(await claude.print("go")).toBe("We rely on a cache.\n");

  await click("Delete no-jargon");
  await until(() => box.read(box.ruleFile), starter);
  expect(await claude.print("go")).toBe("We leverage a cache.\n");

  expect(box.hosts().map(({ kind }) => kind)).toEqual(["window"]);
  await until(() => window.log(), /Served \/v1\/draft/);
  await window.command("Copydesk: Disconnect");
  await page.getByText("Not connected").waitFor();
  expect(box.hosts()).toEqual([]);
});

test("mistakes are named, text stays text, and a broken file is not written to", async () => {
  const markup = "<img src=x onerror=alert(1)>";
  const box = new Scratch({ rules: [{ id: markup, check: "words", words: [markup], action: "blok" }] });
  const before = box.read(box.ruleFile);
  const window = await Workbench.open(box, { "workbench.colorTheme": "Default Dark Modern" });
  await window.command("Copydesk: Edit Rules");
  const page = window.webview();
  await page.getByText('Did you mean "block"?').waitFor();
  await page.getByRole("heading", { name: markup }).waitFor();
  expect(await page.locator("img").count()).toBe(0);
  await window.screenshot("rules-problem");

  await page.getByRole("button", { name: "Add rule" }).click();
  await page.getByLabel("Check").selectOption("regex");
  await page.getByLabel("Pattern").fill("(x+x+");
  await page.getByRole("button", { name: "Save rule" }).click();
  await page.getByText("The pattern is not valid").waitFor();
  await page.getByLabel("Pattern").fill("(x+x+)+y");
  await page.getByLabel("Sample text").fill("x".repeat(60));
  await page.getByText("It failed: it did not finish").waitFor();
  await window.screenshot("rules-hang");
  await page.getByRole("button", { name: "Cancel" }).click();
  expect(box.read(box.ruleFile)).toBe(before);

  box.setRules('{ "rules": [\n  { "id": "a" "check": "secrets" }\n] }');
  // VS Code looks at a file outside the workspace again when its editor is shown.
  await window.newPrompt();
  await window.command("Copydesk: Edit Rules");
  await page.getByText("A comma is missing").waitFor();
  expect(await page.getByRole("button", { name: "Add rule" }).isDisabled()).toBe(true);
  await window.screenshot("rules-broken");
  await page.getByRole("button", { name: "Line 2, column 15" }).click();
  await until(() => window.statusBar(), /JSON with Comments[^]*Ln 2, Col 1/);
});

test("a nudge starts from its audience, and the preview shows each side", async () => {
  const box = new Scratch("{}");
  const window = await Workbench.open(box);
  await window.command("Copydesk: Edit Rules");
  const page = window.webview();
  const sides = async () =>
    JSON.stringify(
      await Promise.all(["You see", "Claude sees"].map((side) => page.getByLabel(side).textContent())),
    );
  await page.getByRole("button", { name: "Add nudge" }).click();
  await page.getByRole("heading", { name: "Who must see this?" }).waitFor();
  await window.screenshot("nudge-chooser");
  await page.getByRole("button", { name: "I must, word for word" }).click();
  await page.getByLabel("Message").fill("Back up first.");
  await until(sides, '["Back up first.","Nothing"]');

  await page.getByLabel("Pattern").selectOption("gate");
  await page.getByText("When", { exact: true }).click();
  await page.getByLabel("Runs").fill("make clean");
  await until(sides, '["Back up first.","Back up first."]');
  await window.screenshot("nudge-form");
  await page.getByRole("button", { name: "Save nudge" }).click();
  await until(() => box.read(box.ruleFile), /make clean/);
  const call = {
    hook_event_name: "PreToolUse",
    tool_name: "Bash",
    tool_input: { command: "make -j4 clean" },
  };
  expect((await box.hook(call)).hookSpecificOutput.permissionDecisionReason).toBe("Back up first.");
});
