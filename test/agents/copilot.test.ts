import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, onTestFinished, test } from "vitest";
import { isRunning } from "../support/claude-code";
import { connectedAgent } from "../support/other-agents";
import { execute } from "../support/scratch";
import { until } from "../support/wait";
import { testCellsOf } from "./reach-cells";

testCellsOf("copilot");

test("in a terminal, a gate's question is a dialog, and the call runs once the user allows it", async () => {
  const nudges = [
    { id: "gate", pattern: "gate", decision: "ask", when: { runs: "touch" }, message: "GATE-REASON" },
  ];
  const { box } = await connectedAgent("copilot", { nudges }, ({ shell }) => [
    shell("touch allowed"),
    "Done.",
  ]);
  // The variable answers the question whether to trust the folder.
  const options = { cwd: box.project, env: { ...box.env, COPILOT_ALLOW_ALL: "true" } };
  const tmux = async (...args: string[]) =>
    (await execute(inject("tmux"), ["-u", "-S", join(box.root, "tmux"), "-f", "/dev/null", ...args], options))
      .stdout;
  const window = ["new-session", "-d", "-P", "-F", "#{pane_pid}", "-x", "140", "-y", "50"];
  const pid = Number(await tmux(...window, join(box.bin, "copilot"), "-i", "Go."));
  onTestFinished(async () => {
    await tmux("kill-server");
    await until(() => !isRunning(pid));
  });

  await until(() => tmux("capture-pane", "-p", "-J"), /GATE-REASON/, 60_000);
  const hasRun = () => existsSync(join(box.project, "allowed"));
  expect(hasRun()).toBe(false);
  // A new dialog may ignore a key.
  await until(async () => hasRun() || void (await tmux("send-keys", "Enter")), undefined, 60_000);
});
