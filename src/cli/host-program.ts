import { hostCommand } from "./commands/host";
import { runCommands } from "./run";

/** A host stays in memory, so it has a bundle without the other commands. */
export const run = (argv: readonly string[]): Promise<void> => runCommands([hostCommand], argv);
