import { Command, CommanderError } from "commander";
import { version } from "../../package.json";
import { messageOf } from "../core/limits";
import { checkCommand } from "./commands/check";
import { connectCommand } from "./commands/connect";
import { disconnectCommand } from "./commands/disconnect";
import { doctorCommand } from "./commands/doctor";
import { hookCommand } from "./commands/hook";
import { hostCommand } from "./commands/host";
import { importCommand } from "./commands/import";
import { initCommand } from "./commands/init";
import { logCommand } from "./commands/log";
import { replayCommand } from "./commands/replay";
import { testCommand } from "./commands/test";
import { tokensCommand } from "./commands/tokens";
import { trustCommand } from "./commands/trust";
import { EXIT, tell } from "./terminal";

const COMMANDS = [
  initCommand,
  connectCommand,
  disconnectCommand,
  doctorCommand,
  checkCommand,
  testCommand,
  trustCommand,
  replayCommand,
  logCommand,
  importCommand,
  tokensCommand,
  hookCommand,
  hostCommand,
];

export async function run(argv: readonly string[]): Promise<void> {
  // A reader such as `head` may close the pipe early.
  process.stdout.on("error", () => undefined);
  const program = new Command("copydesk")
    .description("A copy desk for Claude Code.")
    .version(version)
    .exitOverride();
  for (const register of COMMANDS) register(program);
  try {
    await program.parseAsync(argv);
  } catch (error) {
    if (!(error instanceof CommanderError)) tell(`copydesk: ${messageOf(error)}`);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.ok : EXIT.badInput;
  }
}
