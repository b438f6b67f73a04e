import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { readClientStatus } from "../../src/agents/claude/client-status";
import { ClaudeCode } from "../support/claude-code";
import { Scratch } from "../support/scratch";
import { settled, until } from "../support/wait";
import { Workbench } from "../support/workbench";

test("Send Prompt spares a plain shell and an open menu, never joins two prompts, and Ctrl+G gets through", async () => {
  const box = new Scratch();
  const claude = await ClaudeCode.in(box, ["Received."]);
  claude.env.EDITOR = box.write("editor.sh", `#!/bin/sh\ntouch ${box.project}/opened\n`);
  chmodSync(claude.env.EDITOR, 0o755);
  const variables = Object.entries(claude.env).map(([name, value]) => `${name}=${value}`);
  const start = box.write(
    "start.sh",
    `exec env -i ${variables.join(" ")} '${inject("client")}' --permission-mode manual`,
  );
  const window = await Workbench.open(box, { "copydesk.claudeCommand": `sh ${start}` });
  const choose = (name: string) => window.page.getByRole("button", { name, exact: true }).click();
  const clientIs = (state: string) =>
    until(async () => (await readClientStatus(box.config, { cwd: box.project }))?.state, state);
  // Send moves the focus there. A click would choose a row of an open menu.
  const terminalHasFocus = () =>
    window.page.locator(".xterm:visible .xterm-helper-textarea:focus").waitFor({ state: "attached" });
  async function send(text: string) {
    await window.page.locator(".editor-instance .view-lines").click();
    await window.editorIsReady();
    await window.press("ControlOrMeta+a");
    await window.paste(text);
    await window.press("ControlOrMeta+Enter");
  }
  await window.command("Terminal: Create New Terminal");
  await until(() => window.terminalText(), /[$#] *$/m);
  await window.newPrompt();

  await send("touch ran\nsecond line");
  await choose("Start Claude Code");
  await until(() => window.terminalText(), /^❯/m);
  await clientIs("idle");
  await settled(() => window.terminalText(), 1000);
  await choose("Send");
  await until(() => window.terminalText(), /❯.touch ran *\n *second line/);
  expect(claude.model.steps(), "the user presses Enter").toEqual([]);

  await send("a better one");
  await choose("Replace It");
  await until(() => window.terminalText(), /❯.a better one *$/m);
  await send("and more");
  await choose("Add Below It");
  await until(() => window.terminalText(), /❯.a better one *\n\s*and more/);
  await terminalHasFocus();
  await window.press("Enter");
  await until(() => window.terminalText(), /Received\./);
  expect(claude.model.steps()[0]?.latest).toContain("a better one\n\nand more");
  expect(claude.context()).not.toContain("touch ran");
  expect(existsSync(join(box.project, "ran"))).toBe(false);

  await clientIs("idle");
  await window.type("/model");
  await until(() => window.terminalText(), /❯.\/model/);
  await window.press("Enter");
  await clientIs("waiting");
  await send("the third");
  await until(() => window.notifications(), /not sent, because Claude Code has a menu/);
  await terminalHasFocus();
  await window.press("Enter");
  await clientIs("idle");
  await until(() => window.terminalText(), /Set model to/);
  await send("the fourth");
  await until(() => window.terminalText(), /❯.the fourth/);
  await window.screenshot("send-prompt");

  await terminalHasFocus();
  await window.press("Control+g");
  await until(() => existsSync(join(box.project, "opened")));
});

test("the file of Ctrl+G gets help below its header, and Send hands it back", async () => {
  const box = new Scratch();
  const claude = await ClaudeCode.in(box, ["An earlier replly."]);
  claude.env.EDITOR = box.write(
    "editor.sh",
    `#!/bin/sh\necho "$1" > ${box.project}/opened\nwhile ! grep -q 'fix the tests' "$1"; do sleep 0.2; done\n`,
  );
  chmodSync(claude.env.EDITOR, 0o755);
  box.write(join(box.config, ".claude.json"), {
    ...JSON.parse(box.read(join(box.config, ".claude.json"))),
    externalEditorContext: true,
  });
  const terminal = await claude.terminal();
  await terminal.submit("go");
  await terminal.shows(/earlier replly/);
  await terminal.type("fix teh tests");
  await terminal.shows(/teh tests/);
  await terminal.press("C-g");
  const file = await until(() => existsSync(join(box.project, "opened")) && box.read("opened").trim());
  expect(box.read(`${file}`)).toMatch(/^# ───[^]*replly/);

  const window = await Workbench.open(box);
  await window.openFile(`${file}`);
  await until(() => window.editorText(), /replly[^→]*fix teh→the tests/);
  await until(() => window.annotations(), /^Tab: fix .* ~\d tokens$/);
  await window.press("Tab");
  await until(() => window.editorText(), /replly[^]*fix the tests/);
  await window.command("Copydesk: Send Prompt");
  await terminal.shows(/^❯.fix the tests/m);
});
