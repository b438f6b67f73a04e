import type { SlashAnswer, SlashCommand } from "../protocol/slash-command";
import { offerRule, saveRule } from "./add";
import type { CommandContext } from "./context";
import { describePause, describeResume } from "./pause";
import { describeStatus } from "./status";
import { confirmTrust, offerTrust } from "./trust";
import { describeChanges } from "./why";

/** Answers `/copydesk`. This is a bundle of its own, which a host loads on first use. */
export async function answerCommand(command: SlashCommand, context: CommandContext): Promise<SlashAnswer> {
  switch (command.name) {
    case "status":
      return { lines: await describeStatus(context) };
    case "why":
      return { lines: await describeChanges(command.reply, context.loaded.config) };
    case "pause":
      return { lines: describePause(context.loaded.config) };
    case "resume":
      return { lines: describeResume(context.loaded.config) };
    case "trust":
      return offerTrust(context.loaded);
    case "give-trust":
      return confirmTrust(command.hash, context);
    case "add":
      return offerRule(command.words, context);
    case "save-rule":
      return saveRule(command, context);
  }
}
