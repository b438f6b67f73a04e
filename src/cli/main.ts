#!/usr/bin/env node
import { runHook } from "../bridge/hook";
import { findConfigDir } from "../claude/config-dir";

async function main([command = "", ...rest]: readonly string[]): Promise<void> {
  // `copydesk hook` is on every event's path, so it does not wait for the other commands to load.
  if (command === "hook" && !rest.includes("--help"))
    return runHook(findConfigDir(), {
      explain: rest.includes("--explain"),
      project: rest.includes("--project"),
    });
  if (["check", "host"].includes(command))
    (await import("../bridge/quick-loading")).loadBundlesQuickly(command);
  const { run } = await (command === "check" ? import("./check-program") : import("./program"));
  await run(process.argv);
}

void main(process.argv.slice(2));
