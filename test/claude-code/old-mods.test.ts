// A session that does not reload keeps the mod that it started with, and talks to a host of this release.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/paths";
import { ClaudeCode, expectOnly, isRedraft, READ_NOTE } from "../support/claude-code";
import { KEY } from "../support/fake-secrets";
import { RELEASE_0_1_0 } from "../support/old-release";
import { FLATTERY, HOUSE, NO_FLATTERY, rules } from "../support/rules";

/** Bundles the mod of a commit over the installed one. */
function installModOf(commit: string, entry: string, { box }: ClaudeCode) {
  const archive = box.write("../old/source.tar", "");
  const source = join(archive, "..");
  execFileSync("git", ["archive", "--output", archive, commit, "src", "package.json"], { cwd: ROOT });
  execFileSync("tar", ["-xf", archive], { cwd: source });
  buildSync({
    entryPoints: [join(source, entry)],
    outfile: join(box.config, "skills/copydesk/hooks/copydesk.js"),
    nodePaths: [join(ROOT, "node_modules")],
    mainFields: ["module", "main"],
    ...{ bundle: true, platform: "neutral", format: "esm", target: "es2023" },
  });
}

test.each([
  ["0.1.0", RELEASE_0_1_0, "src/mod/register.ts"],
  [
    "the builds before 0.2.0",
    "d4e08f3d830f990dc817d6cd51e1617b15bbe78b",
    "src/agents/claude/mod/register.ts",
  ],
])("the mod of %s masks, gates, fixes and redrafts through this host", async (_, commit, entry) => {
  const paragraphs = (verb: string) =>
    Array.from({ length: 60 }, (_, i) => `We ${verb} the cache in step ${i}.\n\n`);
  const claude = await ClaudeCode.connected(
    { ...rules(HOUSE, NO_FLATTERY), use: ["secrets", "safe-shell", "honest-work"] },
    [
      READ_NOTE,
      { tool: "Bash", input: { command: "git push --force" } },
      { text: [...paragraphs("utilize"), FLATTERY] },
      "That is so.",
    ],
  );
  claude.box.write("note.txt", `KEY=${KEY}\n`);
  installModOf(commit, entry, claude);

  expect(await claude.print("go", "--allowedTools", "Bash")).toBe(
    `${paragraphs("use").join("")}That is so.\n`,
  );
  expectOnly({ sent: JSON.stringify(claude.model.requests) }, "KEY=[REDACTED]", KEY.slice(13, 40));
  expect(claude.model.steps()[2]?.latest).toContain("Do not force-push");
  expect(claude.model.requests.filter(isRedraft)).toHaveLength(1);
});
