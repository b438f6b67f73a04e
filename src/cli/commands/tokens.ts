import type { Command } from "commander";
import { estimateTokens, familyOf, formatTokens } from "../../assist/tokens";
import { print, readInput } from "../terminal";

export function tokensCommand(program: Command): void {
  program
    .command("tokens")
    .description("estimate how many tokens a text takes")
    .argument("[file]", "the text; standard input by default")
    .option("--model <id>", "count for this model", "current")
    .option("--json", "print {tokens}")
    .action(async (file: string | undefined, { model, json }: { model: string; json?: boolean }) => {
      const family = familyOf(model);
      const tokens = await estimateTokens(await readInput(file), family);
      print(json ? JSON.stringify({ tokens }) : formatTokens(tokens));
    });
}
