import type { Command } from "commander";
import { findConfigDir } from "../../claude/config-dir";
import { disconnect } from "../../claude/connection";
import { findHermesHome } from "../../host/hermes/home";
import { disconnectHermes } from "../../host/hermes/plugin";
import { print } from "../terminal";

export function disconnectCommand(program: Command): void {
  program
    .command("disconnect")
    .description("remove Copydesk from Claude Code and Hermes; your rules stay")
    .action(async () => {
      const hermes = (await disconnectHermes(findHermesHome())) ? ["Hermes plugin"] : [];
      const routes = [...(await disconnect(findConfigDir())), ...hermes];
      print(
        routes.length > 0
          ? `Removed the ${routes.join(" and the ")}. Your rules stay.`
          : "Copydesk was not connected.",
      );
    });
}
