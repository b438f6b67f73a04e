import { text } from "node:stream/consumers";
import type { Command } from "commander";
import { findConfigDir } from "../../runtime/config-dir";
import { Desk } from "../../runtime/request-handler";
import { runHeadlessHost, spawnHeadlessHost } from "../../runtime/server/headless";
import { print } from "../terminal";

type Serving = Parameters<Desk["serve"]>;

interface Options {
  readonly detach?: boolean;
  readonly environment?: boolean;
  readonly once?: Serving[0];
  readonly idle: string;
}

/** Hidden: only the mod runs it. */
export function hostCommand(program: Command): void {
  program
    .command("host", { hidden: true })
    .option("--detach", "start it in the background and print its record")
    .option("--environment", "print the environment, which the mod passes on for handlers")
    .option("--once <route>", "answer the request on standard input, where no socket can be made")
    .option("--idle <seconds>", "exit after this long without a request", "600")
    .action(async ({ detach, environment, once, idle }: Options) => {
      if (environment) return print(JSON.stringify(process.env));
      const configDir = findConfigDir();
      if (once) {
        const request = JSON.parse(await text(process.stdin)) as Serving[1];
        return print(JSON.stringify(await new Desk(configDir).serve(once, request)));
      }
      if (!detach) return runHeadlessHost(configDir, Number(idle) * 1000);
      print(
        JSON.stringify(await spawnHeadlessHost([process.argv[1] ?? "", "host", "--idle", idle], configDir)),
      );
    });
}
