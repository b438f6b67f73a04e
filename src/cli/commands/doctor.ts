import { resolve } from "node:path";
import type { Command } from "commander";
import { INSTALLERS } from "../../agents/installers";
import { findConfigDir } from "../../runtime/config-dir";
import { diagnose, RULE_WARNING } from "../../runtime/doctor/diagnosis";
import { repair } from "../../runtime/doctor/repair";
import { describeDiagnosis } from "../../runtime/doctor/report";
import { EXIT, print } from "../terminal";

export function doctorCommand(program: Command): void {
  program
    .command("doctor")
    .description("show which route is live, each rule's reach, what is wrong, and how to fix it")
    .option("--fix", "fix what is Copydesk's own")
    .option("--client <path>", "the program that starts Claude Code", "claude")
    .option("--json", "print {routes, live, client, rules, problems, fixed}")
    .action(async ({ fix, client, json }: { fix?: boolean; client: string; json?: boolean }) => {
      const target = {
        configDir: findConfigDir(),
        folder: resolve(),
        client: /[\\/]/.test(client) ? resolve(client) : client,
      };
      const outcome = fix
        ? await repair(target, INSTALLERS)
        : { ...(await diagnose(target, INSTALLERS)), fixed: [] };
      const lines = [...outcome.fixed.map((step) => `Fixed: ${step}`), ...describeDiagnosis(outcome)];
      print(json ? JSON.stringify(outcome) : lines.join("\n"));
      process.exitCode = outcome.problems.some(({ code }) => code !== RULE_WARNING) ? EXIT.denied : EXIT.ok;
    });
}
