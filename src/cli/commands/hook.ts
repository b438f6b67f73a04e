import type { Command } from "commander";
import { findConfigDir } from "../../runtime/config-dir";
import { type HookOptions, runHook } from "../hook";

export function hookCommand(program: Command): void {
  program
    .command("hook")
    .description("answer one event from standard input; always exits 0")
    .option("--explain", "trace each rule and handler on stderr")
    .option("--project", "for a project's settings: stay silent if your own settings have the bridge")
    .action((options: HookOptions) => runHook(findConfigDir(), options));
}
