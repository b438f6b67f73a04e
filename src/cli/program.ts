import { checkCommand } from "./commands/check";
import { connectCommand } from "./commands/connect";
import { disconnectCommand } from "./commands/disconnect";
import { doctorCommand } from "./commands/doctor";
import { hookCommand } from "./commands/hook";
import { importCommand } from "./commands/import";
import { initCommand } from "./commands/init";
import { logCommand } from "./commands/log";
import { replayCommand } from "./commands/replay";
import { testCommand } from "./commands/test";
import { tokensCommand } from "./commands/tokens";
import { trustCommand } from "./commands/trust";
import { runCommands } from "./run";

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
];

export const run = (argv: readonly string[]): Promise<void> => runCommands(COMMANDS, argv);
