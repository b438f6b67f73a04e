import { Command, CommanderError } from "commander";
import { version } from "../../package.json";
import { messageOf } from "../engine/limits";
import { EXIT, tell, write } from "./terminal";

export async function runCommands(
  commands: readonly ((program: Command) => void)[],
  argv: readonly string[],
): Promise<void> {
  const program = new Command("copydesk")
    .description("A copy desk for Claude Code.")
    .version(version)
    .configureOutput({ writeOut: write })
    .exitOverride();
  for (const register of commands) register(program);
  try {
    await program.parseAsync(argv);
  } catch (error) {
    if (!(error instanceof CommanderError)) tell(`copydesk: ${messageOf(error)}`);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.ok : EXIT.badInput;
  }
}
