import { InputError } from "../../engine/limits";
import { oneLine } from "../../engine/text/quote";
import type { SlashAnswer } from "../protocol/slash-command";
import type { LoadedRules } from "../rules/loaded-rules";
import { RuleStore } from "../rules/rule-store";
import { describeChange, giveTrust, trustRequestOf } from "../rules/trust-request";
import type { CommandContext } from "./context";

/** Lists what the project wants, and asks. */
export function offerTrust(loaded: LoadedRules): SlashAnswer {
  const request = trustRequestOf(loaded);
  if (!request) return { lines: [`Nothing in ${oneLine(loaded.root)} waits for trust.`] };
  return {
    lines: request.changes.flatMap((change) => [
      `The project in ${oneLine(change.root)} wants:`,
      ...describeChange(change),
    ]),
    question: {
      text: "Trust this project's rules, until they change?",
      choices: [{ label: "Yes, trust them", command: { name: "give-trust", hash: request.hash } }],
      declined: "Nothing was trusted.",
    },
  };
}

/** `hash` stands for what the user was shown. */
export async function confirmTrust(
  hash: string,
  { loaded, configDir, caller }: CommandContext,
): Promise<SlashAnswer> {
  try {
    await giveTrust(configDir, loaded, hash);
  } catch (error) {
    if (error instanceof InputError) return { lines: error.message.split("\n").map(oneLine) };
    throw error;
  }
  // The files that a project extends outside its repository are read only now, and may need trust in turn.
  const next = offerTrust(await new RuleStore(configDir).load(caller.cwd));
  return next.question ? next : { lines: [`Trusted. The rules in ${oneLine(loaded.root)} apply in full.`] };
}
