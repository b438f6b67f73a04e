import type { Command } from "commander";
import { runHook } from "../../bridge/hook";
import { findConfigDir } from "../../claude/config-dir";

export function hookCommand(program: Command): void {
  program
    .command("hook")
    .description("answer one event from standard input; always exits 0")
    .option("--explain", "trace each rule and handler on stderr")
    .action(({ explain }: { explain?: boolean }) => runHook(findConfigDir(), explain));
}
