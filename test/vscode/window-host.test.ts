import { expect, test } from "vitest";
import { ClaudeCode, expectOnly } from "../support/claude-code";
import { KEY } from "../support/fake-secrets";
import { FLATTERY, KEYS, NO_FLATTERY, rules } from "../support/rules";
import { Scratch } from "../support/scratch";
import { until } from "../support/wait";
import { Workbench } from "../support/workbench";

test("the bridge is answered by an open window: a key is masked, and a redraft is asked for", async () => {
  const box = new Scratch(rules(KEYS, NO_FLATTERY));
  const window = await Workbench.open(box);
  await box.copydesk(["connect", "--bridge"]);
  expect(await until(() => box.hosts()[0])).toMatchObject({ kind: "window", folders: [box.project] });

  const claude = await ClaudeCode.in(box, [FLATTERY, `Use ${KEY} today.`]);
  const terminal = await claude.terminal();
  await terminal.submit("go");
  expectOnly({ screen: await terminal.shows(/today\./) }, "Use [REDACTED] today.", KEY.slice(13, 40));
  expect(claude.model.steps()[1]?.latest).toContain("Start with the fact.");
  await until(() => window.log(), /(Served \/v1\/hook[^]*){4}/);
});
