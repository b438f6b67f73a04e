import { existsSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { ClaudeCode } from "../support/claude-code";
import { RulePage } from "../support/rule-page";
import { Scratch } from "../support/scratch";
import { until } from "../support/wait";
import { Workbench } from "../support/workbench";

const comments = (text: string) => text.match(/\/\/.*/g);

test("from the walkthrough to a rule, built by clicking, that the client obeys and the page shows firing", async () => {
  const box = new Scratch();
  const claude = await ClaudeCode.in(box, () => "We leverage a cache.");
  const window = await Workbench.open(box);
  await until(() => window.statusBar(), /Copydesk: Not connected/);
  await window.command("View: Toggle Primary Side Bar Visibility");
  await window.command("Welcome: Open Walkthrough...");
  await window.choose("Get Started with Copydesk");
  await window.page.getByText("Until you do, Copydesk installs nothing").waitFor();
  await window.webview().getByText("What connecting does").waitFor();
  await window.screenshot("walkthrough");
  expect(readdirSync(box.config)).toEqual([".claude.json"]);

  const page = await RulePage.open(window);
  const result = () => page.field("Result").textContent();
  const starter = box.read(box.ruleFile);
  await until(result, /look at it: we use a cache in `utilize\(\)`/);
  expect(await page.row("plain-words")).toContain("No agent is connected.");
  await page.audit("rules-not-connected");
  expect(readdirSync(box.config)).toEqual([".claude.json", "copydesk.json"]);
  await page.click("Connect");
  await page.shows("Connected through the mod");
  await until(() => window.notifications(), /Copydesk is connected/);
  await until(() => box.hosts().length);
  await window.command("Notifications: Clear All Notifications");
  await page.tab("Activity");
  await page.shows("Nothing yet.");
  await page.audit("activity-empty");
  await page.tab("Replay");
  await page.click("Run replay");
  await page.shows("no transcript with a reply");
  await page.audit("replay-empty");

  await page.tab("Rules");
  await page.click("Add rule");
  await page.field("Name").fill("no-jargon");
  await page.field("Find 1").fill("leverage");
  await page.field("Replacement 1").fill("use");
  await page.field("Sample text").fill("Let's delve into it. We leverage a cache in `leverage()`.");
  await until(result, "Let's look at it. We use a cache in `leverage()`.");
  expect(await page.field("Before and after").locator("del").allTextContents()).toEqual([
    "delve into",
    "leverage",
  ]);
  expect(await page.frame.locator("mark").allTextContents()).toEqual(["delve into", "leverage"]);
  await page.click("Keep as an example");
  await page.shows("Passes");
  await page.audit("rules-form");
  await page.click("Save rule");
  await until(() => box.read(box.ruleFile), /no-jargon/);
  await until(
    () => page.row("no-jargon"),
    /the transcript and the model's context[^]*Has not fired yet[^]*1 of 1 pass/,
  );
  expect((await box.copydesk(["test"])).code).toBe(0);
  expect(await claude.print("go")).toBe("We use a cache.\n");
  await until(() => page.row("no-jargon"), /Last fired just now/);
  await until(() => window.statusBar(), /Copydesk: On · 3 rules · fired just now/);
  await window.page.locator(".statusbar-item", { hasText: "Copydesk: On" }).hover();
  await until(
    () => window.page.locator(".monaco-hover:visible").innerText(),
    /no-jargon fired just now\s+Replies: the screen/,
  );
  await page.audit("rules-list");

  await page.tab("Activity");
  expect(await page.frame.locator("del, ins").allTextContents()).toEqual(["leverage", "use"]);
  await page.audit("activity");
  await page.click("no-jargon");
  await page.field("Replacement 1").fill("rely on");
  await page.shows("Fails. It is now");
  await page.audit("rules-failing-example");
  await window.press("ControlOrMeta+s");
  await until(() => box.read(box.ruleFile), /rely on/);
  expect(comments(box.read(box.ruleFile))).toEqual(comments(starter));
  expect(await claude.print("go")).toBe("We rely on a cache.\n");

  await page.click("Delete no-jargon");
  await page.click("Save file");
  await until(() => box.read(box.ruleFile), starter);
  expect(await claude.print("go")).toBe("We leverage a cache.\n");

  expect(box.hosts().map(({ kind }) => kind)).toEqual(["window"]);
  await until(() => window.log(), /Served \/v1\/events/);
  await window.command("Copydesk: Disconnect");
  await page.shows("Not connected");
  expect(box.hosts()).toEqual([]);
});

test("the keyboard moves, copies and switches entries, in a document with VS Code's own undo and save", async () => {
  const first = '    // Why one.\n    { "id": "one", "check": "words", "words": ["a"], "note": 1 }';
  const second = '    { "id": "two", "check": "words", "words": ["b"] }';
  const file = (...lines: string[]) => `{\n  "rules": [\n${lines.join(",\n")}\n  ]\n}\n`;
  const box = new Scratch(file(first, second));
  const window = await Workbench.open(box, { "workbench.colorTheme": "Default High Contrast" });
  const page = await RulePage.open(window);
  const tabTo = (name: string) => until(async () => (await window.press("Tab"), page.focused()), name);
  const saved = async () => {
    await page.shows("unsaved changes");
    await window.press("ControlOrMeta+s");
    await page.frame.getByText("unsaved changes").waitFor({ state: "detached" });
    return box.read(box.ruleFile);
  };

  await page.tab("Rules");
  await tabTo("Move one down");
  await window.press("Enter");
  await until(() => page.names(), "two,one");
  expect([await page.focused(), box.read(box.ruleFile)]).toEqual(["Move one down", file(first, second)]);
  await page.audit("rules-high-contrast");
  expect(await saved()).toBe(file(second, first));
  await window.press("ControlOrMeta+z");
  await until(() => page.names(), "one,two");
  expect(await saved()).toBe(file(first, second));

  await tabTo("Enable two");
  await window.press("Space");
  await until(() => page.row("two"), /Not saved yet/);
  expect(await saved()).toBe(file(first, second.replace(" }", ', "enabled": false }')));
  await until(() => page.row("two"), /Switched off/);
  await tabTo("Duplicate two");
  await window.press("Enter");
  await until(() => page.focused(), "Name");
  await window.type("oops");
  await window.press("ControlOrMeta+z");
  expect(await page.field("Name").inputValue()).toBe("two-2");
  await window.press("Enter");
  await until(() => box.read(box.ruleFile), /"id": "two-2", "check": "words", "words": \["b"\]/);
  await until(() => page.focused(), "Add rule");

  await page.tab("Rules");
  await window.press("ArrowRight");
  await tabTo("plain-speech");
  await window.press("Space");
  await page.button("plain-speech/filler").waitFor();
  await page.audit("packs");
  await page.click("plain-speech/flattery");
  await page.field("Action").selectOption("warn");
  await page.audit("rules-of-a-pack");
  await page.click("Save rule");
  await until(() => page.row("plain-speech/flattery"), /pack plain-speech \+ user/);
  await page.field("Enable plain-speech/filler").click();
  expect(await saved()).toMatch(
    /\{ "id": "plain-speech\/flattery", "action": "warn" \},\s+\{ "id": "plain-speech\/filler", "enabled": false \}/,
  );
  expect(await box.check("Great question! Needless to say, utilize it.")).toMatchObject({
    text: "Great question! Needless to say, use it.",
  });

  await page.tab("Handlers");
  await page.audit("handlers-empty");
  await page.click("Add handler");
  await page.field("Command").fill("echo No. >&2; exit 2");
  await page.audit("handlers-form");
  await page.click("Save handler");
  await until(() => box.read(box.ruleFile), /"PreResponse": \[\{ "command"/);
  expect((await box.check("Hello.")).decision).toBe("deny");
  await page.field("Enable PreResponse handler echo No.").click();
  await saved();
  expect((await box.check("Hello.")).decision).toBe("allow");

  await page.tab("Settings");
  await page.field("Redrafts").fill("1");
  await page.field("Token meter").selectOption("on");
  await page.audit("settings");
  await page.click("Save settings");
  await until(() => box.read(box.ruleFile), /"redrafts": 1,\s+"assist": \{ "tokens": true \}/);
  expect(box.read(box.ruleFile)).toContain(first);

  await page.click("Add local file");
  await until(() => page.frame.locator(".path").first().textContent(), /copydesk\.local\.json/);
  await page.field("Enable one").click();
  await until(() => page.row("one"), /user \+ local/);
  await page.click("Save file");
  await until(() => box.read(".claude/copydesk.local.json"), /\{ "id": "one", "enabled": false \}/);
  await page.shows('a change to the rule "one"');
  expect(existsSync(`${box.project}/.claude/copydesk.json`)).toBe(false);
});

test("mistakes are named, text stays text, and a broken or newer file is not written over", async () => {
  const markup = "<img src=x onerror=alert(1)>";
  const box = new Scratch({ rules: [{ id: markup, check: "words", words: [markup], action: "blok" }] });
  const before = box.read(box.ruleFile);
  const window = await Workbench.open(box, { "workbench.colorTheme": "Default Dark Modern" });
  const page = await RulePage.open(window);
  await page.shows('Did you mean "block"?');
  expect(await page.row(markup)).toContain("It has a mistake.");
  expect(await page.frame.locator("img").count()).toBe(0);
  await page.audit("rules-problem");

  await page.click("Add rule");
  await page.field("Check").selectOption("regex");
  await page.field("Pattern").fill("(x+x+");
  await page.click("Save rule");
  await page.shows("The pattern is not valid");
  await page.field("Pattern").fill("(x+x+)+y");
  await page.field("Sample text").fill("x".repeat(60));
  await page.shows(/rule-1 It failed: it did not finish/);
  await page.audit("rules-hang");
  await page.field("Sample text").fill("xxy");
  await page.shows("Sent back to Claude, with this reason");
  await page.click("Cancel");
  expect(box.read(box.ruleFile)).toBe(before);

  await page.click(`Edit ${markup}`);
  await page.click("Open as text");
  await window.editorIsReady();
  await window.press("ControlOrMeta+Shift+m");
  await window.page.locator(".markers-panel").getByText('Did you mean "block"?').waitFor();
  await window.page.locator(".squiggly-error").first().waitFor();
  await window.press("ControlOrMeta+j");
  await window.page.locator(".view-line").getByText('"blok"').dblclick();
  await window.press("Backspace");
  await window.press("Control+Space");
  await window.page.locator(".suggest-widget").getByText('"redraft"').waitFor();
  await page.shows("The file has changed under this form");
  expect(await page.button("Save rule").isDisabled()).toBe(true);
  await page.audit("rules-beside-text");

  await window.press("Escape");
  await window.press("End");
  await window.type(' "x"');
  await page.shows("A comma is missing");
  await page.click("Cancel");
  expect(await page.button("Add rule").isDisabled()).toBe(true);
  await page.audit("rules-broken");
  await page.frame.getByRole("button", { name: /^Line 9, column/ }).click();
  await until(() => window.statusBar(), /JSON with Comments[^]*Ln 9, Col 1/);
  expect(box.read(box.ruleFile)).toBe(before);
});

test("a nudge starts from its audience, and a rule from a selection", async () => {
  const box = new Scratch("{}");
  box.write("reply.md", "It was a seamless upgrade.\n");
  const window = await Workbench.open(box, { "window.menuStyle": "custom" });
  await window.openFile("reply.md");
  await window.press("End");
  for (const key of ["Control+ArrowLeft", "ArrowLeft", "Shift+Control+ArrowLeft"]) await window.press(key);
  await window.press("Shift+F10");
  await window.menu("Make a Rule from the Selection");
  const page = new RulePage(window);
  await page.shows('Avoid "seamless".');
  expect(await page.field("Sample text").inputValue()).toBe("It was a seamless upgrade.");
  await page.click("Save rule");
  await until(() => box.read(box.ruleFile), /"words": \["seamless"\]/);

  const sides = async () =>
    JSON.stringify(
      await Promise.all(["You see", "Claude sees"].map((side) => page.field(side).textContent())),
    );
  await page.tab("Nudges");
  await page.click("Add nudge");
  await page.shows("What should it do?");
  await page.audit("nudge-chooser");
  await page.click("Tell me, word for word");
  await page.field("Message").fill("Back up first.");
  await until(sides, '["Back up first.","Nothing"]');

  await page.field("Pattern").selectOption("gate");
  await page.frame.getByText("When", { exact: true }).click();
  await page.field("Runs").fill("make clean");
  await until(sides, '["Back up first.","Back up first."]');
  await page.audit("nudge-form");
  await page.click("Save nudge");
  await until(() => box.read(box.ruleFile), /make clean/);
  const call = {
    hook_event_name: "PreToolUse",
    tool_name: "Bash",
    tool_input: { command: "make -j4 clean" },
  };
  expect((await box.hook(call)).hookSpecificOutput.permissionDecisionReason).toBe("Back up first.");
  await until(() => page.row("nudge-1"), /Last fired just now/);
});

test("a gate with a condition under Unless, and a project's test runner, are built by clicking", async () => {
  const gate = { id: "test-first", pattern: "gate", when: { runs: "git commit" }, message: "Test first." };
  const box = new Scratch({ rules: [{ id: "honest", check: "claims" }], nudges: [gate] });
  const window = await Workbench.open(box);
  await window.command("View: Toggle Primary Side Bar Visibility");
  const page = await RulePage.open(window);
  await page.click("Edit honest");
  await page.frame.locator("summary", { hasText: "Commands" }).click();
  await page.field("tests").fill("./run.sh");
  await page.audit("claims-form");
  await page.click("Save rule");
  await until(() => box.read(box.ruleFile), /run\.sh/);

  await page.tab("Nudges");
  await page.click("Edit test-first");
  await page.frame.locator("summary", { hasText: "Unless" }).click();
  await page.field("Passed").last().fill("npm test");
  await page.audit("gate-conditions");
  await page.click("Save nudge");
  await until(() => box.read(box.ruleFile), /passed/);
  expect(JSON.parse(box.read(box.ruleFile))).toMatchObject({
    rules: [{ commands: { tests: ["./run.sh"] } }],
    nudges: [{ when: { runs: "git commit", not: { passed: ["npm test"] } } }],
  });
});
