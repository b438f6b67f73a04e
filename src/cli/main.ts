#!/usr/bin/env node
import { runHook } from "../bridge/hook";
import { findConfigDir } from "../claude/config-dir";

// `copydesk hook` is on every event's path, so it does not wait for the other commands to load.
const [command, ...rest] = process.argv.slice(2);
if (command === "hook" && !rest.includes("--help"))
  void runHook(findConfigDir(), { explain: rest.includes("--explain"), project: rest.includes("--project") });
else void import("./program").then(({ run }) => run(process.argv));
