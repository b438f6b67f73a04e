import { checkCommand } from "./commands/check";
import { runCommands } from "./run";

/** `check` runs in git hooks and in loops, so it has a bundle without the other commands. */
export const run = (argv: readonly string[]): Promise<void> => runCommands([checkCommand], argv);
