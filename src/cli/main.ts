#!/usr/bin/env node
import { enableCompileCache } from "../runtime/compile-cache";
import { findConfigDir } from "../runtime/config-dir";
import { runHook } from "./hook";

async function main([command = "", ...rest]: readonly string[]): Promise<void> {
  const valueOf = (flag: string): string | undefined =>
    rest.includes(flag) ? rest[rest.indexOf(flag) + 1] : undefined;
  // `copydesk hook` is on every event's path, so it does not wait for the other commands to load.
  if (command === "hook" && !rest.includes("--help"))
    return runHook(valueOf("--config-dir") ?? findConfigDir(), {
      explain: rest.includes("--explain"),
      project: rest.includes("--project"),
      agent: valueOf("--agent"),
      event: valueOf("--event"),
    });
  const { run } = await programFor(command);
  await run(process.argv);
}

function programFor(command: string): Promise<{ run: (argv: readonly string[]) => Promise<void> }> {
  if (command !== "check" && command !== "host") return import("./program");
  enableCompileCache();
  return command === "check" ? import("./check-program") : import("./host-program");
}

void main(process.argv.slice(2));
