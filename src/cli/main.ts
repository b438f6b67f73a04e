#!/usr/bin/env node
import { runHook } from "../agents/claude/bridge/hook";
import { findConfigDir } from "../runtime/config-dir";

async function main([command = "", ...rest]: readonly string[]): Promise<void> {
  // `copydesk hook` is on every event's path, so it does not wait for the other commands to load.
  if (command === "hook" && !rest.includes("--help"))
    return runHook(findConfigDir(), {
      explain: rest.includes("--explain"),
      project: rest.includes("--project"),
    });
  if (["check", "host"].includes(command))
    (await import("../runtime/compile-cache")).loadBundlesQuickly(command);
  const { run } = await (command === "check" ? import("./check-program") : import("./program"));
  await run(process.argv);
}

void main(process.argv.slice(2));
