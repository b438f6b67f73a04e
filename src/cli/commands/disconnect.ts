import type { Command } from "commander";
import { findConfigDir } from "../../claude/config-dir";
import { disconnect } from "../../claude/connection";
import { print } from "../terminal";

export function disconnectCommand(program: Command): void {
  program
    .command("disconnect")
    .description("remove Copydesk from Claude Code; your rules stay")
    .action(async () => {
      const routes = await disconnect(findConfigDir());
      print(
        routes.length > 0
          ? `Removed the ${routes.join(" and the ")}. Your rules stay.`
          : "Copydesk was not connected.",
      );
    });
}
