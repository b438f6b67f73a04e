import type { Command } from "commander";
import { runHook } from "../../bridge/hook";
import { findConfigDir } from "../../claude/config-dir";

export function hookCommand(program: Command): void {
  program
    .command("hook")
    .description("answer one event from standard input; always exits 0")
    .action(() => runHook(findConfigDir()));
}
