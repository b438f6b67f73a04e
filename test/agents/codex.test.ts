import { appendFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { connectedAgent, patchOf } from "../support/other-agents";
import { HOUSE, rules } from "../support/rules";
import type { Scratch } from "../support/scratch";
import { testCellsOf } from "./reach-cells";

testCellsOf("codex");

/** Stores what /hooks stores when a person trusts the hooks. */
async function approveHooks(box: Scratch) {
  const server = execa(join(box.bin, "codex"), ["app-server"], {
    cwd: box.project,
    env: box.env,
    extendEnv: false,
  });
  const send = (message: object) => server.stdin.write(`${JSON.stringify(message)}\n`);
  send({ id: 1, method: "initialize", params: { clientInfo: { name: "test", version: "1" } } });
  for await (const line of server) {
    const { id, result } = JSON.parse(line);
    if (id === 1) send({ id: 2, method: "hooks/list", params: {} });
    if (id !== 2) continue;
    for (const { key, currentHash } of result.data[0].hooks)
      appendFileSync(
        join(box.home, ".codex/config.toml"),
        `[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"\n`,
      );
    server.stdin.end();
  }
}

test("doctor says that the hooks wait for approval, never gives it, and passes once the user has", async () => {
  const nudges = [{ id: "gate", pattern: "gate", when: { runs: "touch" }, message: "No." }];
  const { box, run } = await connectedAgent("codex", { nudges }, ({ shell }) => [
    shell("touch before"),
    "Done.",
    shell("touch after"),
    "Done.",
  ]);
  const prompt = () => run("exec", "--skip-git-repo-check", "Go.");
  expect(await box.copydesk(["doctor", "--fix"])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("type /hooks"),
  });
  await prompt();
  await approveHooks(box);
  expect(await box.copydesk(["doctor"])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("you have approved them"),
  });
  await prompt();
  expect(["before", "after"].filter((file) => existsSync(join(box.project, file)))).toEqual(["before"]);
});

test("a patch is checked in each of its files, and when a command applies it in another folder", async () => {
  const files = ["*** Add File: a.txt", "+Fine.", "*** Add File: docs/b.md", "+We utilize it."];
  const inShell = `apply_patch <<'EOF'\n${patchOf("*** Add File: c.md", "+We utilize it.")}EOF`;
  const agent = await connectedAgent("codex", rules({ ...HOUSE, on: ["file"], paths: ["docs/**"] }), () => [
    { tool: "apply_patch", input: patchOf(...files) },
    { tool: "exec_command", input: { cmd: inShell, workdir: "docs" } },
    { tool: "exec_command", input: { cmd: inShell } },
    "Done.",
  ]);
  agent.box.write("docs/index.md", "");
  await agent.print("Go.");
  const written = ["a.txt", "docs/b.md", "docs/c.md", "c.md"].filter((file) =>
    existsSync(join(agent.box.project, file)),
  );
  expect(written).toEqual(["c.md"]);
});
