import { existsSync, readdirSync } from "node:fs";
import { expect, inject, test } from "vitest";
import { ClaudeCode } from "../support/claude-code";
import { RulePage } from "../support/rule-page";
import { HOUSE, rules, verdictFor } from "../support/rules";
import { Scratch } from "../support/scratch";
import { until } from "../support/wait";
import { Workbench } from "../support/workbench";

const comments = (text: string) => text.match(/\/\/.*/g);
const bash = (command: string) => ({
  hook_event_name: "PreToolUse",
  tool_name: "Bash",
  tool_input: { command },
});

test("a rule built by clicking is obeyed by the client, and the page shows it firing", async () => {
  const box = new Scratch();
  const claude = await ClaudeCode.in(box, ({ latest }) =>
    latest.includes("Is it rude?") ? verdictFor(latest, "YES It is curt.") : "We leverage a cache.",
  );
  const window = await Workbench.open(box);
  await window.command("View: Toggle Primary Side Bar Visibility");
  const page = await RulePage.open(window);
  const result = () => page.field("Result").textContent();
  const starter = box.read(box.ruleFile);
  await until(result, /look at it: we use a cache in `utilize\(\)`/);
  expect(await page.row("plain-words")).toMatch(/Replaces "utilize" with "use"[^]*No agent is connected/);
  await page.audit("rules-not-connected");
  expect(readdirSync(box.config)).toEqual([".claude.json", "copydesk.json"]);
  await page.click("Connect");
  await page.shows("On. Claude Code follows");
  await until(() => box.hosts().length);
  await until(() => window.notifications(), /Copydesk is connected/);
  await window.clearNotifications();
  await page.tab("Activity");
  await page.shows("Nothing yet.");
  await page.audit("activity-empty");
  await page.tab("Replay");
  await page.click("Run replay");
  await page.shows("no session with a reply");
  await page.audit("replay-empty");

  await page.tab("Rules");
  await page.add("Replace or ban words");
  await page.field("Find 1").fill("leverage");
  await page.field("Replacement 1").fill("use");
  await until(result, "This text has use in it.");
  await page.field("Sample text").fill("Let's delve into it. We leverage a cache in `leverage()`.");
  await until(result, "Let's look at it. We use a cache in `leverage()`.");
  expect(await page.field("Before and after").locator("del").allTextContents()).toEqual([
    "delve into",
    "leverage",
  ]);
  await page.click("Keep as an example");
  await page.shows("Passes");
  await page.audit("rules-form");
  await page.save();
  const id = "replace-leverage";
  await until(() => page.row(id), /On\s+Has not fired yet[^]*1 of 1 pass/);
  expect((await box.copydesk(["test"])).code).toBe(0);
  expect(await claude.print("go")).toBe("We use a cache.\n");
  await until(() => page.row(id), /Last fired/);
  await until(() => window.statusBar(), /Copydesk: On · 3 rules · fired just now/);
  await window.page.locator(".statusbar-item", { hasText: "Copydesk: On" }).hover();
  await until(
    () => window.page.locator(".monaco-hover:visible").innerText(),
    /replace-leverage fired just now/,
  );

  await page.tab("Activity");
  await until(async () => (await page.frame.locator("del, ins").allTextContents()).join(), "leverage,use");
  await page.click(id);
  await page.field("Replacement 1").fill("rely on");
  await page.shows("Fails. It now becomes");
  await page.audit("rules-failing-example");
  await window.press("ControlOrMeta+s");
  await page.shows("Saved: Replaces");
  expect(comments(box.read(box.ruleFile))).toEqual(comments(starter));
  expect(await claude.print("go")).toBe("We rely on a cache.\n");

  await page.click(`Delete ${id}`);
  await until(() => box.read(box.ruleFile), starter);
  expect(await claude.print("go")).toBe("We leverage a cache.\n");

  const model = Object.entries(claude.env).map(([name, value]) => `${name}='${value}'`);
  box.setProgram("claude", `exec env -i ${model.join(" ")} '${inject("client")}' "$@"`);
  await page.add("Ask a model");
  await page.field("Question").fill("Is it rude?");
  await until(() => page.outcome(), /^Not known/);
  await page.click("Ask the model");
  await page.shows("It is curt.");
  await page.audit("judge-form");

  expect(box.hosts().map(({ kind }) => kind)).toEqual(["window"]);
  await until(() => window.log(), /Served \/v1\/events/);
  await window.command("Copydesk: Disconnect");
  await page.shows("Not connected");
  await until(() => box.hosts().length === 0);
});

test("gates are made in short forms and tried, and Activity names the command and opens a project's gate", async () => {
  const box = new Scratch({ use: ["secrets"], ...rules(HOUSE) });
  const deploy = {
    id: "ask-deploy",
    pattern: "gate",
    decision: "ask",
    when: { runs: "make deploy" },
    message: "Sure?",
  };
  box.write(".claude/copydesk.json", { nudges: [deploy] });
  await box.copydesk(["connect"]);
  const window = await Workbench.open(box);
  await window.command("View: Toggle Primary Side Bar Visibility");
  const page = await RulePage.open(window);
  await page.click("Add");
  await page.audit("tasks");
  await page.click("Stop a command");
  await page.click("Save");
  await page.shows("Name the command to stop.");
  await page.field("Commands to stop").fill("npm publish");
  await until(() => page.outcome(), "Stopped");
  await page.field("Sample command").fill("ls");
  await until(() => page.outcome(), "Allowed");
  await page.field("Sample command").fill("cd packages/app && npm publish --access public");
  await until(() => page.outcome(), "Stopped");
  await page.click("Keep as an example");
  await page.shows("Passes");
  await page.audit("gate-form");
  await page.save();
  expect(await page.row("stop-npm-publish")).toMatch(/^Stops npm publish/);
  expect((await box.hook(bash("npm publish"))).hookSpecificOutput.permissionDecisionReason).toBe(
    "Do not run `npm publish`.",
  );
  expect(await box.hook(bash("ls"))).toBeUndefined();

  await page.add("Require a step first");
  await page.field("Before Claude runs").fill("git commit");
  await page.field("This must have passed").fill("npm test");
  await until(() => page.outcome(), "Stopped");
  await page.field("Suppose that npm test has passed").check();
  await until(() => page.outcome(), "Allowed");
  await page.audit("step-form");
  await page.save();

  await page.add("Any gate or nudge");
  await page.field("Message").fill("No.");
  await page.field("Command that Copydesk runs").fill("npm publish");
  await page.shows("Copydesk will run npm publish on your computer.");
  await page.shows("This gate has no condition");
  await page.button("Save anyway").waitFor();
  await page.audit("gate-without-condition");
  await page.click("Cancel");

  await page.add("Protect files");
  await page.field("Files and folders to protect").fill("migrations/\n.env");
  await until(() => page.outcome(), "Stopped");
  await page.audit("files-form");
  await page.save();
  await page.click("Dismiss");
  await until(() => page.row("stop-npm-publish"), /Last fired[^]*1 of 1 pass/);
  await page.field("What to try").selectOption("command");
  await page.field("Sample command").fill("npm run build && npm publish");
  await until(() => page.outcome(), "Stopped");
  await page.audit("rules-list");

  await box.hook(bash("make deploy"));
  await page.tab("Activity");
  await page.shows("Denied npm publish");
  await page.shows("Asked you about make deploy");
  await page.audit("activity");
  await page.click("ask-deploy");
  await page.showsFile(/project.\.claude/);
  expect(await page.field("Commands to stop").inputValue()).toBe("make deploy");
});

test("each change is saved at once, by keyboard too, and VS Code's own undo takes it back", async () => {
  const first = '    // Why one.\n    { "id": "one", "check": "words", "words": ["a"], "note": 1 }';
  const second = '    { "id": "two", "check": "words", "words": ["b"] }';
  const file = (...lines: string[]) => `{\n  "rules": [\n${lines.join(",\n")}\n  ]\n}\n`;
  const box = new Scratch(file(first, second));
  const window = await Workbench.open(box, { "workbench.colorTheme": "Default High Contrast" });
  const page = await RulePage.open(window);
  const tabTo = (name: string) => until(async () => (await window.press("Tab"), page.focused()), name);
  const onDisk = (wanted: string | RegExp) => until(() => box.read(box.ruleFile), wanted);

  await page.tab("Rules");
  await tabTo("Move one down");
  await window.press("Enter");
  await until(() => page.names(), "two,one");
  await onDisk(file(second, first));
  await until(() => page.focused(), "Move one down");
  await page.audit("rules-high-contrast");
  await window.press("ControlOrMeta+z");
  await until(() => page.names(), "one,two");
  await onDisk(file(first, second));

  await page.button("Delete one").dblclick({ delay: 300 });
  await page.shows("Deleted one.");
  expect([await page.names(), box.read(box.ruleFile)]).toEqual(["two", file(second)]);
  await page.click("Undo");
  await until(() => page.names(), "one,two");
  await onDisk(file(first, second));

  await page.tab("Rules");
  await tabTo("Enable two");
  await window.press("Space");
  await until(() => page.row("two"), /Switched off/);
  await onDisk(file(first, second.replace(" }", ', "enabled": false }')));
  await tabTo("Duplicate two");
  await window.press("Enter");
  await until(() => page.focused(), "Words");
  await window.type("x");
  await window.press("ControlOrMeta+z");
  expect(await page.field("Words").inputValue()).toBe("b");
  await window.press("ControlOrMeta+s");
  await onDisk(/"id": "two-2", "check": "words", "words": \["b"\]/);
  await until(() => page.focused(), "Add");

  await page.tab("Packs");
  await until(() => page.row("plain-speech"), /Deletes praise[^]*We utilize a plethora[^]*We use many tools/);
  await page.field("plain-speech").click();
  await page.button("Change plain-speech/short-words").waitFor();
  await page.audit("packs");
  await page.click("Change plain-speech/short-words");
  await page.field("Replacement 1").fill("employ");
  await page.audit("rules-of-a-pack");
  await page.save();
  expect(await page.row("plain-speech/short-words")).toContain("pack plain-speech + the user file");
  expect(box.read(box.ruleFile)).toContain(
    '{ "id": "plain-speech/short-words", "wordChanges": { "utilize": "employ" } }',
  );
  expect((await box.check("Utilize a plethora of tools.")).text).toBe("Employ many tools.");
  await page.tab("Packs");
  await page.field("plain-speech").click();
  await page.tab("Rules");
  await until(() => page.row("plain-speech/short-words"), /The pack plain-speech is off/);

  await page.tab("Settings");
  await page.field("Redrafts").fill("-1");
  await page.shows('"Redrafts" must be at least 0.');
  await page.field("Redrafts").fill("1");
  await page.field("Token meter").selectOption("on");
  await page.audit("settings");
  await page.click("Save");
  await onDisk(/"redrafts": 1,\s+"assist": \{ "tokens": true \}/);
  expect(box.read(box.ruleFile)).toContain(first);

  await page.click("Add local file");
  await page.showsFile(/copydesk\.local\.json/);
  await page.field("Enable one").click();
  await until(() => page.row("one"), /Switched off[^]*the user file \+ the local file/);
  expect(box.read(".claude/copydesk.local.json")).toContain('{ "id": "one", "enabled": false }');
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

  await page.add("Any check on text");
  await page.field("Pattern").fill("(x+x+");
  await page.click("Save");
  await page.shows("put \\ before it");
  await page.field("Pattern").fill("(x+x+)+y");
  await page.field("Sample text").fill("x".repeat(60));
  await page.shows(/regex It failed: it did not finish/);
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
  await page.shows("The file has changed since this form was opened.");
  expect(await page.button("Save").isDisabled()).toBe(true);
  await page.audit("rules-beside-text");

  await window.press("Escape");
  await window.press("End");
  await window.type(' "x"');
  await page.shows("A comma is missing");
  await page.click("Cancel");
  expect(await page.button("Add").isDisabled()).toBe(true);
  await page.audit("rules-broken");
  await page.frame.getByRole("button", { name: /^Line 9, column/ }).click();
  await until(() => window.statusBar(), /JSON with Comments[^]*Ln 9, Col 1/);
  expect(box.read(box.ruleFile)).toBe(before);
});

test("a form survives a close, a reload and a rule from a selection, and a script starts from a template", async () => {
  const box = new Scratch("{}");
  box.write("reply.md", "It was a seamless upgrade.\n");
  const window = await Workbench.open(box, {
    "window.menuStyle": "custom",
    "workbench.colorTheme": "Default Dark Modern",
  });
  const page = await RulePage.open(window);
  await page.add("Replace or ban words");
  await page.field("Find 1").fill("leverage");
  await page.field("Replacement 1").fill("use");
  await page.field("Replacement 2").fill("half");
  await page.frame.getByText("Advanced", { exact: true }).click();
  await page.field("Check").selectOption("emoji");
  await page.shows("This check does not use: Words.");
  await page.field("Check").selectOption("words");
  await page.click("Save");
  await page.shows('Row 2 has "half"');
  await until(() => page.field("Result").textContent(), "This text has use in it.");
  await page.close();
  await RulePage.open(window);
  expect(await page.field("Replacement 2").inputValue()).toBe("half");
  await page.close();
  await window.reload();

  await window.openFile("reply.md");
  await window.press("End");
  for (const key of ["Control+ArrowLeft", "ArrowLeft", "Shift+Control+ArrowLeft"]) await window.press(key);
  await window.press("Shift+F10");
  await window.menu("Make a Rule from the Selection");
  await page.shows('Avoid "seamless".');
  expect([await page.field("Words").inputValue(), await page.field("Sample text").inputValue()]).toEqual([
    "seamless",
    "It was a seamless upgrade.",
  ]);
  await page.audit("rules-from-selection");
  await page.save();
  await page.click("Continue replace-leverage");
  await page.field("Find 2").fill("moiety");
  await page.save();
  expect(JSON.parse(box.read(box.ruleFile)).rules).toMatchObject([
    { words: ["seamless"] },
    { words: { leverage: "use", moiety: "half" } },
  ]);

  await page.add("Remind me");
  await page.field("Reminder").fill("Back up first.");
  await until(() => page.field("You see").textContent(), "Back up first.");
  await page.audit("reminder-form");
  await page.save();

  await page.add("Run my script");
  await page.click("Create a script from the template");
  await window.editorIsReady();
  await page.shows(/Copydesk will run .*copydesk-handler\.mjs/);
  await page.click("Run the script");
  await until(() => page.field("Result").textContent(), /Do not leave a TODO/);
  await page.save();
  expect((await box.check("TODO: it.")).decision).toBe("deny");
  await page.frame.getByRole("button", { name: /^Edit PreResponse handler/ }).click();
  await page.field("What to run").selectOption({ label: "A shell command" });
  await page.field("Command").fill("echo It broke. >&2; exit 1");
  await page.click("Run the script");
  await until(() => page.field("Standard error").textContent(), "It broke.\n");
  await page.audit("script-form");
});
