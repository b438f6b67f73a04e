import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { DIST, ROOT, VSIX } from "./paths";

// With --rules, the command neither reads nor writes the user's configuration.
const cwd = join(ROOT, "examples", "first-rules");
const args = [join(DIST, "copydesk.js"), "check", "--rules", "copydesk.json", "draft.md"];
const { stdout, stderr, status } = spawnSync(process.execPath, args, { cwd, encoding: "utf8" });

const sections = {
  "The rules (examples/first-rules/copydesk.json)": readFileSync(join(cwd, "copydesk.json"), "utf8"),
  "Claude's draft": readFileSync(join(cwd, "draft.md"), "utf8"),
  Findings: stderr,
  "Delivered text": stdout,
  "To use it with Claude Code": [
    `1. Install the extension:  code --install-extension ${basename(VSIX)}`,
    '2. In VS Code, run "Copydesk: Connect to Claude Code", then "Copydesk: Edit Rules".',
    "",
    "Without VS Code:  node dist/copydesk.js init && node dist/copydesk.js connect",
  ].join("\n"),
};
for (const [title, body] of Object.entries(sections))
  console.log(`\n${title}\n\n${body.trimEnd().replace(/^(?=.)/gm, "    ")}`);
process.exitCode = status ?? 1;
