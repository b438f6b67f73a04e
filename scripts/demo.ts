import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import type { HookAnswer } from "../src/agents/hook-json/answers";
import { DIST, ROOT, VSIX } from "./paths";

// Runs the real command in a temporary home, so that it neither reads nor writes the user's configuration.

const home = mkdtempSync(join(tmpdir(), "copydesk-demo-"));
const env = { ...process.env, HOME: home, USERPROFILE: home, CLAUDE_CONFIG_DIR: join(home, ".claude") };

function copydesk(args: readonly string[], input = ""): { stdout: string; stderr: string } {
  const command = [join(DIST, "copydesk.js"), ...args];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, {
    cwd: home,
    env,
    input,
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(`copydesk ${args.join(" ")} failed: ${stderr}`);
  return { stdout, stderr };
}

/** Sends an event as Claude Code does, and gives the reason that Claude would be told. */
function refusalOf(event: object): string {
  const { stdout } = copydesk(["hook"], JSON.stringify({ session_id: "demo", cwd: home, ...event }));
  const { hookSpecificOutput: answer } = JSON.parse(stdout) as HookAnswer;
  return answer?.permissionDecisionReason ?? answer?.additionalContext ?? "";
}

function show(title: string, body: string): void {
  console.log(`\n${title}\n\n${body.trimEnd().replace(/^(?=.)/gm, "    ")}`);
}

function showImport(): void {
  const { stderr } = copydesk(["import", "CLAUDE.md", "--into", join(".claude", "copydesk.json")]);
  show("1. A CLAUDE.md becomes rules", stderr);
}

function showCleanedReply(): void {
  show("2. Claude writes", readFileSync(join(home, "draft.md"), "utf8"));
  show("   You read", copydesk(["check", "draft.md"]).stdout);
}

function showFalseClaim(): void {
  const edit = {
    type: "tool_use",
    id: "edit",
    name: "Write",
    input: { file_path: join(home, "cache.ts"), content: "" },
  };
  const rows = [
    { type: "user", message: { content: "Fix the cache." } },
    { type: "assistant", message: { content: [edit] } },
    {
      type: "user",
      message: { content: [{ type: "tool_result", tool_use_id: edit.id, content: "Saved." }] },
    },
  ];
  const transcript = join(home, "transcript.jsonl");
  writeFileSync(transcript, rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
  const reply = "I fixed the cache. All tests pass.";
  show(
    `3. Claude edits a file, runs nothing and says "${reply}" It is told`,
    refusalOf({ hook_event_name: "Stop", transcript_path: transcript, last_assistant_message: reply }),
  );
}

function showStoppedCommand(): void {
  const command = "cd web && npm install zod";
  show(
    `4. Claude tries "${command}". The command is stopped, and it is told`,
    refusalOf({ hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command } }),
  );
}

try {
  cpSync(join(ROOT, "examples", "first-rules"), home, { recursive: true });
  showImport();
  showCleanedReply();
  showFalseClaim();
  showStoppedCommand();
  show(
    "To do this with your own CLAUDE.md",
    [
      `1. Install the extension:  code --install-extension ${basename(VSIX)}`,
      '2. In VS Code, run "Copydesk: Connect to Claude Code", then "Copydesk: Enforce My CLAUDE.md".',
      "",
      "Without VS Code:  npm install --global . && copydesk connect && copydesk init",
    ].join("\n"),
  );
} finally {
  rmSync(home, { recursive: true, force: true });
}
