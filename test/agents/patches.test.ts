import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { connectedAgent, patchOf } from "../support/other-agents";
import { HOUSE, rules } from "../support/rules";

// With one of OpenAI's models, these agents offer apply_patch in place of their own edit tools.
test.each([
  ["copilot", "input", ["--model", "gpt-5.4", "--allow-all-tools", "-p", "Go."]],
  ["opencode", "patchText", ["run", "--model", "local/gpt-5", "Go."]],
] as const)("rules on files reach apply_patch in %s", async (name, key, args) => {
  const adding = (path: string, text: string) => ({
    tool: "apply_patch",
    input: { [key]: patchOf(`*** Add File: ${path}`, `+${text}`) },
  });
  const { box, run } = await connectedAgent(name, rules({ ...HOUSE, on: ["file"] }), () => [
    adding("a.md", "We utilize it."),
    adding("b.md", "We use it."),
    "Done.",
  ]);
  await run(...args);
  expect(["a.md", "b.md"].filter((file) => existsSync(join(box.project, file)))).toEqual(["b.md"]);
});
