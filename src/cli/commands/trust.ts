import type { Command } from "commander";
import { MOD_SESSION_VARIABLE } from "../../agents/claude/environment";
import { formatProblem } from "../../config/problem";
import { InputError } from "../../engine/limits";
import { findConfigDir } from "../../runtime/config-dir";
import { RuleStore } from "../../runtime/rules/rule-store";
import {
  describeChange,
  giveTrust,
  type TrustRequest,
  trustRequestOf,
} from "../../runtime/rules/trust-request";
import { print, tell } from "../terminal";

export function trustCommand(program: Command): void {
  program
    .command("trust")
    .description("let this project's rule files apply in full")
    .option("--dry-run", "only show what waits for trust, and what has changed since you last gave it")
    .action(({ dryRun }: { dryRun?: boolean }) => (dryRun ? showWaiting() : trust()));
}

async function showWaiting(): Promise<void> {
  const loaded = await new RuleStore(findConfigDir()).load(".");
  const request = trustRequestOf(loaded);
  if (request) printRequest(request, (root) => `Waiting for your trust in ${root}:`);
  else print(`Nothing in ${loaded.root} waits for trust.`);
}

async function trust(): Promise<void> {
  if (process.env[MOD_SESSION_VARIABLE])
    throw new InputError(
      "Only you can give trust. In Claude Code, type /copydesk trust. Or run this command in a terminal of your own.",
    );
  const configDir = findConfigDir();
  const store = new RuleStore(configDir);
  let loaded = await store.load(".");
  if (loaded.isTrusted) {
    // This still accepts the words of gates, which need no trust in order to apply.
    await giveTrust(configDir, loaded);
    const verb = loaded.privileged.length === 0 ? "needs" : "waits for";
    print(`Nothing in ${loaded.root} ${verb} trust. Its rules already apply.`);
  }
  // Trust lets a project read the files that it extends outside its repository, and those may need trust in turn.
  for (let request = trustRequestOf(loaded); request;) {
    const hadUnread = loaded.projects.some(({ unread }) => unread.length > 0);
    await giveTrust(configDir, loaded);
    printRequest(request, (root) => `Trusted in ${root}, until they change:`);
    loaded = await store.load(".");
    request = hadUnread ? trustRequestOf(loaded) : undefined;
  }
  for (const problem of loaded.config.problems) tell(formatProblem(problem));
}

function printRequest({ changes }: TrustRequest, heading: (root: string) => string): void {
  for (const change of changes) print([heading(change.root), ...describeChange(change)].join("\n"));
}
