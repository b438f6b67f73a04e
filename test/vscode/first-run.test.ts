import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, test, vi } from "vitest";
import { ClaudeCode } from "../support/claude-code";
import { START_MS } from "../support/editor-launch";
import { Scratch } from "../support/scratch";
import { until } from "../support/wait";
import { DARK, FIRST_RUN, Workbench } from "../support/workbench";

// Each test is a whole visit, with the editor and the client.
vi.setConfig({ testTimeout: 400_000 });

/** A scratch home in which `claude` is the pinned client, with a scripted model. */
async function withClient(box: Scratch, reply: string) {
  const claude = await ClaudeCode.in(box, () => reply);
  const variables = Object.entries(claude.env).map(([name, value]) => `${name}=${value}`);
  box.setProgram(
    "claude",
    `exec env ${variables.join(" ")} '${inject("client")}' --permission-mode manual "$@"`,
  );
  return claude;
}

test("the walkthrough opens by itself, tells the truth at each step, and ends with a rule at work", async () => {
  const box = new Scratch();
  const claude = await withClient(box, "We utilize a cache.");
  const window = await Workbench.open(box, FIRST_RUN);
  const step = (id: string) => window.page.locator(`.getting-started-step[data-step-id$="#${id}"]`);
  const isDone = (id: string) => step(id).locator(".codicon.complete").waitFor();
  async function run(id: string, button: string) {
    await step(id).locator(".step-title").click();
    await step(id).getByRole("button", { name: button, exact: true }).click();
  }

  await step("connect").waitFor();
  await window.command("View: Toggle Primary Side Bar Visibility");
  await window.webview().getByText("What connecting does").waitFor();
  await until(() => window.statusBar(), /Copydesk: Not connected/);
  await window.screenshot("walkthrough");
  expect(readdirSync(box.config)).toEqual([".claude.json"]);

  await window.clickStatus("Copydesk: Not connected");
  await until(() => window.notifications(), /connected, but you have no rules yet/);
  await until(() => window.statusBar(), /Copydesk: No rules/);
  await isDone("connect");
  await window.screenshot("first-run-no-rules");
  await window.clearNotifications();

  await run("prompt", "Turn On in Claude Code");
  await until(() => window.notifications(), /show a token count/);
  expect(JSON.parse(box.read(box.ruleFile))).toMatchObject({ assist: { tokens: true, spelling: true } });
  await isDone("prompt");
  await window.clearNotifications();

  await run("watch", "Watch a Rule Work");
  await window.answer("Add the Sample Rule");
  // A shell and the client have to start first.
  const request = await until(() => claude.model.steps()[0], undefined, START_MS);
  expect(request.latest).toContain("no quotation marks: We utilize a cache.");
  await until(() => window.notifications(), /Your rule "sample-rule" fired/);
  await until(() => window.terminalText(), /We use a cache\./);
  await until(() => window.statusBar(), /Copydesk: On · 1 rule/);
  await isDone("watch");
  await window.screenshot("first-run-rule-works");

  await window.command("Terminal: Kill All Terminals");
  await window.command("View: Close All Editors");
  await step("watch").waitFor({ state: "detached" });
  await window.reload();
  await until(() => window.statusBar(), /Copydesk: On/);
  expect(await step("watch").count(), "it opens only once").toBe(0);
  await window.command("Copydesk: Get Started");
  await step("watch").waitFor();
});

test("each problem has a button, the bridge replaces the mod, other agents are offered, and terminals have the command", async () => {
  const box = new Scratch({ use: ["secrets"] });
  await withClient(box, "Unused.");
  box.write(box.settingsFile, { disableAllHooks: true });
  const window = await Workbench.open(box, DARK);
  await window.command("Copydesk: Check Connection");
  await window.answer("Connect");
  await until(() => window.notifications(), /"disableAllHooks" in .*settings\.json switches Copydesk off/);
  expect(await window.notifications()).not.toContain("sessions follow");
  await until(() => window.statusBar(), /Copydesk: Not working/);
  await window.screenshot("first-run-hooks-disabled");
  await window.answer("Open File");
  await until(() => window.editorText(), /disableAllHooks/);

  box.write(box.settingsFile, {});
  await until(() => window.statusBar(), /Copydesk: On · 1 rule/);
  window.changeSettings({ "copydesk.route": "bridge" });
  await until(() => window.notifications(), /still uses its plugin/);
  await window.answer("Connect");
  await until(() => window.notifications(), /is working.*your 1 rule\. With hooks/);
  expect(existsSync(join(box.config, "skills", "copydesk"))).toBe(false);

  const codexHooks = join(box.home, ".codex", "hooks.json");
  box.write(codexHooks, "{}");
  box.setProgram("codex", "exit 127");
  await window.clearNotifications();
  await window.command("Copydesk: Connect to Claude Code");
  await window.choose("Codex");
  await window.screenshot("connect-agents");
  await window.confirmList();
  await until(() => window.notifications(), /Connected Codex.*type \/hooks/);
  await until(() => window.notifications(), /Copydesk is working/);
  expect(box.read(codexHooks)).toContain("copydesk");

  await window.command("Terminal: Create New Terminal");
  await until(() => window.terminalText(), /[$#] *$/m);
  await window.type("copydesk disconnect --agent claude\n");
  await until(() => window.terminalText(), /Removed the bridge/);
  await until(() => window.statusBar(), /Copydesk: 1 rule · Codex only/);
  await window.command("Copydesk: Disconnect");
  await until(() => window.notifications(), /disconnected from Codex\./);
  await until(() => window.statusBar(), /Copydesk: Not connected/);
  expect(box.read(codexHooks)).toBe("{}");
});
