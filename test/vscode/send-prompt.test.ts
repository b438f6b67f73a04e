import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { ClaudeCode } from "../support/claude-code";
import { Scratch } from "../support/scratch";
import { settled, until } from "../support/wait";
import { Workbench } from "../support/workbench";

test("Send Prompt spares a plain shell, starts Claude Code, and pastes once", async () => {
  const box = new Scratch();
  const claude = await ClaudeCode.in(box, ["Received."]);
  const variables = Object.entries(claude.env).map(([name, value]) => `${name}=${value}`);
  const start = box.write(
    "start.sh",
    `exec env -i ${variables.join(" ")} '${inject("client")}' --permission-mode manual`,
  );
  const window = await Workbench.open(box, { "copydesk.claudeCommand": `sh ${start}` });
  const choose = (name: string) => window.page.getByRole("button", { name, exact: true }).click();
  await window.command("Terminal: Create New Terminal");
  await until(() => window.terminalText(), /[$#] *$/m);
  await window.newPrompt();
  await window.paste("touch ran\nsecond line");

  await window.command("Copydesk: Send Prompt");
  await choose("Start Claude Code");
  await until(() => window.terminalText(), /^❯/m);
  await settled(() => window.terminalText(), 1000);
  await choose("Send");
  await until(() => window.terminalText(), /❯.touch ran *\n *second line/);
  await window.screenshot("send-prompt");
  expect(claude.model.steps(), "the user presses Enter").toEqual([]);
  await window.page.locator(".xterm:visible").click();
  await window.press("Enter");
  await until(() => window.terminalText(), /Received\./);
  expect(claude.model.steps()[0]?.latest).toContain("touch ran\nsecond line");
  expect(existsSync(join(box.project, "ran"))).toBe(false);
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
  await until(() => window.annotations(), /^~\d tokens · Tab: fix the tests$/);
  await window.press("Tab");
  await until(() => window.editorText(), /replly[^]*fix the tests/);
  await window.command("Copydesk: Send Prompt");
  await terminal.shows(/^❯.fix the tests/m);
});
