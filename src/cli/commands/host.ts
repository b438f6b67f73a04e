import { text } from "node:stream/consumers";
import type { Command } from "commander";
import { ADAPTERS } from "../../agents";
import { findConfigDir } from "../../runtime/config-dir";
import { RequestHandler } from "../../runtime/request-handler";
import { runHeadlessHost, spawnHeadlessHost } from "../../runtime/server/headless";
import { requestFrom } from "../../runtime/server/requests";
import { runStdioHost } from "../../runtime/server/stdio-host";
import { print } from "../terminal";

interface Options {
  readonly detach?: boolean;
  readonly environment?: boolean;
  readonly stdio?: boolean;
  readonly once?: string;
  readonly idle: string;
}

/** Hidden: only the mod runs it. */
export function hostCommand(program: Command): void {
  program
    .command("host", { hidden: true })
    .option("--detach", "start it in the background and print its record")
    .option("--environment", "print the environment, which the mod passes on for handlers")
    .option("--stdio", "serve requests on standard input, where no socket can be used")
    .option(
      "--once <endpoint>",
      "answer one request on standard input, for a session that started under 0.1.0",
    )
    .option("--idle <seconds>", "exit after this long without a request", "600")
    .action(async ({ detach, environment, stdio, once, idle }: Options) => {
      if (environment) return print(JSON.stringify(process.env));
      const configDir = findConfigDir();
      if (stdio) return runStdioHost({ configDir, adapters: ADAPTERS });
      if (once) {
        const request = requestFrom(once, await text(process.stdin));
        return print(
          JSON.stringify(await new RequestHandler({ configDir, adapters: ADAPTERS }).handle(request)),
        );
      }
      if (!detach) return runHeadlessHost({ configDir, adapters: ADAPTERS }, Number(idle) * 1000);
      print(
        JSON.stringify(await spawnHeadlessHost([process.argv[1] ?? "", "host", "--idle", idle], configDir)),
      );
    });
}
