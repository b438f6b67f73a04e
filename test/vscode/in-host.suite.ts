// Runs inside the extension host, as the `extensionTestsPath` of @vscode/test-electron.
import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";
import { until } from "../support/wait";

const inConfig = (...parts: string[]) =>
  join(process.env.CLAUDE_CONFIG_DIR ?? assert.fail("No scratch config."), ...parts);
const execute = vscode.commands.executeCommand;

const checks: Record<string, () => Promise<void>> = {
  async "activation registers every command of the manifest"() {
    const extension = vscode.extensions.getExtension("copydesk.copydesk") ?? assert.fail("Not loaded.");
    await extension.activate();
    const registered = await vscode.commands.getCommands();
    for (const { command } of extension.packageJSON.contributes.commands)
      assert.ok(registered.includes(command), command);
  },

  async "accepting a suggestion corrects what was typed"() {
    await execute("copydesk.newPrompt");
    const editor = await until(() => vscode.window.activeTextEditor);
    // Text that arrives all at once counts as pasted, and is never changed.
    for (const [i, key] of [..."fix teh parser"].entries())
      assert.ok(await editor.edit((edit) => edit.insert(new vscode.Position(0, i), key)));
    await until(
      () => execute("copydesk.acceptSuggestion").then(() => editor.document.getText()),
      "fix the parser",
    );
  },

  async "Edit Rules makes the rule file and opens it in the rule editor"() {
    await execute("copydesk.editRules");
    assert.ok(existsSync(inConfig("copydesk.json")));
    await until(
      () => (vscode.window.tabGroups.activeTabGroup.activeTab?.input as vscode.TabInputCustom).viewType,
      "copydesk.rules",
    );
  },

  async "Connect serves from this very process, and Disconnect stops it"() {
    await execute("copydesk.connect");
    const hosts = inConfig("copydesk", "hosts");
    const name = await until(
      () => existsSync(hosts) && readdirSync(hosts).find((each) => each.endsWith(".json")),
    );
    const record = await vscode.workspace.fs.readFile(vscode.Uri.file(join(hosts, `${name}`)));
    assert.equal(JSON.parse(Buffer.from(record).toString()).pid, process.pid);
    await execute("copydesk.disconnect");
    assert.ok(!existsSync(hosts) && !existsSync(inConfig("skills", "copydesk")));
  },
};

export async function run() {
  for (const [name, check] of Object.entries(checks)) {
    console.log(name);
    await check();
  }
}
