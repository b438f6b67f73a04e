import type { Command } from "commander";
import { findConfigDir } from "../../claude/config-dir";
import { runHeadlessHost, spawnHeadlessHost } from "../../host/server/headless";
import { print } from "../terminal";

/** Hidden: only the mod runs it. */
export function hostCommand(program: Command): void {
  program
    .command("host", { hidden: true })
    .option("--detach", "start it in the background and print its record")
    .option("--environment", "print the environment, which the mod passes on for handlers")
    .option("--idle <seconds>", "exit after this long without a request", "600")
    .action(
      async ({ detach, environment, idle }: { detach?: boolean; environment?: boolean; idle: string }) => {
        if (environment) return print(JSON.stringify(process.env));
        const configDir = findConfigDir();
        if (!detach) return runHeadlessHost(configDir, Number(idle) * 1000);
        print(
          JSON.stringify(await spawnHeadlessHost([process.argv[1] ?? "", "host", "--idle", idle], configDir)),
        );
      },
    );
}
