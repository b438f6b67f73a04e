import type { Command } from "commander";
import { findConfigDir } from "../../runtime/config-dir";
import { type HookOptions, runHook } from "../hook";

export function hookCommand(program: Command): void {
  program
    .command("hook")
    .description("answer one event from standard input; always exits 0")
    .option("--explain", "trace each rule and handler on stderr")
    .option("--project", "for a project's settings: stay silent if your own settings have the bridge")
    .option("--agent <name>", "read the payload of codex, copilot, gemini or opencode")
    .option("--event <name>", "the event, for an agent whose payloads do not name it")
    .option("--config-dir <folder>", "the folder of your own rule file, in place of CLAUDE_CONFIG_DIR")
    .action((options: HookOptions & { configDir?: string }) =>
      runHook(options.configDir ?? findConfigDir(), options),
    );
}
