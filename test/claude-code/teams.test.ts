import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/paths";
import { ClaudeCode } from "../support/claude-code";
import { HOUSE, rules } from "../support/rules";

const ROUTES = ["mod", "bridge"] as const;
const shell = (command: string) => ({ tool: "Bash", input: { command } });

test.each(ROUTES)(
  "on the %s, a package of a monorepo cannot get round the example policy's lock",
  async (route) => {
    const claude = await ClaudeCode.connected(undefined, [shell("npm publish --dry-run"), "Stopped."], route);
    const { box } = claude;
    box.git("init");
    cpSync(join(ROOT, "examples/team-policy"), join(box.project, "node_modules/@acme/copydesk-policy"), {
      recursive: true,
    });
    box.write(".claude/copydesk.json", { extends: ["@acme/copydesk-policy"] });
    box.write("web/.claude/copydesk.json", { root: true, nudges: [{ id: "acme/publish", enabled: false }] });
    await box.copydesk(["trust"], "", { cwd: "web" });
    claude.cwd = join(box.project, "web");
    await claude.print("go", "--allowedTools", "Bash");
    expect(claude.context()).toContain("Releases are published by CI");
  },
);

test.each(ROUTES)("on the %s, an edit to an extended file applies in a running session", async (route) => {
  const claude = await ClaudeCode.connected(
    { extends: ["./base.json"] },
    [
      "We utilize one.",
      shell("echo two"),
      "We utilize two.",
      "We utilize a big three.",
      "We utilize a big four.",
    ],
    route,
  );
  const { box } = claude;
  const base = join(box.config, "base.json");
  const size = (to: string) => rules({ id: "size", check: "words", words: { big: to } });
  box.write(base, rules(HOUSE));
  box.write(".claude/copydesk.json", { extends: ["../policy.json"] });
  box.write("policy.json", size("large"));
  await box.copydesk(["trust"]);
  const terminal = await claude.terminal("--allowedTools", "Bash");
  await terminal.submit("first");
  await terminal.shows(/We use one/);

  // No rule has needed tool calls until now.
  box.write(base, {
    ...rules(HOUSE),
    nudges: [{ id: "quiet", pattern: "gate", when: { runs: "echo" }, message: "No echo here." }],
  });
  await terminal.submit("second");
  await terminal.shows(/We use two/);
  expect(claude.context()).toContain("No echo here.");

  box.write("policy.json", size("huge"));
  await terminal.submit("third");
  await terminal.shows(/We use a large three/);
  await terminal.shows(/Waiting for your trust/);
  await box.copydesk(["trust"]);
  await terminal.submit("fourth");
  await terminal.shows(/We use a huge four/);
});
