#!/usr/bin/env node
import { runHook } from "../bridge/hook";
import { loadBundlesQuickly } from "../bridge/quick-loading";
import { findConfigDir } from "../claude/config-dir";

const [command, ...rest] = process.argv.slice(2);
// `copydesk hook` is on every event's path, so it does not wait for the other commands to load.
if (command === "hook" && !rest.includes("--help")) {
  void runHook(findConfigDir(), { explain: rest.includes("--explain"), project: rest.includes("--project") });
} else {
  if (command === "check" || command === "host") loadBundlesQuickly(command);
  void (command === "check" ? import("./check-program") : import("./program")).then(({ run }) =>
    run(process.argv),
  );
}
