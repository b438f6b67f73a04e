import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { KEY } from "../support/fake-secrets";
import { connectedAgent } from "../support/other-agents";
import { CODENAME, rules } from "../support/rules";
import { until } from "../support/wait";
import { testCellsOf } from "./reach-cells";

testCellsOf("opencode");

test("a tool's own error and an attached file are masked, and a blocked reply is not stored", async () => {
  const agent = await connectedAgent("opencode", { use: ["secrets"], ...rules(CODENAME) }, () => [
    ["It is for Project Heron.", { tool: "read", input: { filePath: "notes" } }],
    "Done.",
  ]);
  // The error lists the files with a similar name.
  agent.box.write(`notes ${KEY}`, "");
  await agent.run("run", "Go.", "--file", agent.box.write("attached.txt", `The key is ${KEY} now.`));
  expect(agent.context()).toContain("notes [REDACTED]");
  expect(agent.context()).toContain("The key is [REDACTED] now.");
  expect(agent.context()).toContain("Copydesk withheld this text");
  expect(JSON.stringify(agent.model.requests)).not.toMatch(new RegExp(`${KEY}|Heron`));
});

test("in a session that stays open, a nudge at the end of a turn makes the same agent go on", async () => {
  const nudges = [{ id: "notes", pattern: "directive", event: "Stop", message: "Add a changelog line." }];
  const { box, model, run, context } = await connectedAgent("opencode", { nudges }, () => [
    "Done.",
    "Added.",
  ]);
  const options = {
    cwd: box.project,
    env: box.env,
    extendEnv: false,
    reject: false,
    killSignal: "SIGKILL",
  } as const;
  const server = execa(
    join(box.bin, "opencode"),
    ["serve", "--hostname", "127.0.0.1", "--port", "0"],
    options,
  );
  onTestFinished(async () => void (server.kill(), await server));
  let printed = "";
  server.stdout.on("data", (chunk) => (printed += chunk));
  const [url] = await until(() => /http:\/\/127\.0\.0\.1:\d+(?=\s)/.exec(printed), undefined, 120_000);
  await run("run", "--attach", url, "--model", "local/gpt-5", "Go.");
  await until(() => model.steps().length === 2, undefined, 120_000);
  expect(context()).toContain("Add a changelog line.");
  expect(model.steps()[1]).toMatchObject({ model: "gpt-5" });
});
