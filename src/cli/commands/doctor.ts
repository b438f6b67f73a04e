import type { Command } from "commander";
import { findConfigDir } from "../../claude/config-dir";
import { diagnose } from "../../host/diagnosis";
import { RuleStore } from "../../host/rule-store";
import { EXIT, print } from "../terminal";

export function doctorCommand(program: Command): void {
  program
    .command("doctor")
    .description("show what is installed, what is wrong with it, and how to mend that")
    .option("--json", "print {routes, problems}")
    .action(async ({ json }: { json?: boolean }) => {
      const configDir = findConfigDir();
      const { routes, problems } = await diagnose(configDir, await new RuleStore(configDir).load("."));
      const lines = [
        `Installed: ${routes.join(", ") || "nothing"}`,
        ...(problems.length > 0 ? problems : ["No problem was found."]),
      ];
      print(json ? JSON.stringify({ routes, problems }) : lines.join("\n"));
      process.exitCode = problems.length > 0 ? EXIT.denied : EXIT.ok;
    });
}
