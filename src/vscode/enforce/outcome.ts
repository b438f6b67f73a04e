import { counted } from "../../engine/text/counted";
import { BUTTONS } from "../buttons";
import { withoutShellAdvice } from "../connection/diagnosis-notice";
import type { Status } from "../status/rule-status";
import type { Outcome, PageButton } from "./messages";

/** The rows that the user has just turned on. */
export interface Save {
  readonly count: number;
  readonly needsTrust: boolean;
}

/** What a save has achieved. It says that rules are on only if nothing keeps them from Claude Code. */
export function outcomeOf({ count, needsTrust }: Save, { route, obstacle }: Status): Outcome {
  const rules = `the rules for ${counted(count, "instruction")}`;
  const warning = (but: string, button: PageButton): Outcome => ({
    level: "warning",
    message: `Saved ${rules}, but ${but}`,
    buttons: buttonsFor(button),
  });
  if (obstacle) return warning(`Copydesk is not working. ${withoutShellAdvice(obstacle)}`, "check");
  if (!route) return warning("Copydesk is not connected to Claude Code yet.", "connect");
  if (needsTrust)
    return warning("this project's rule file has other changes that you have not trusted yet.", "check");
  return {
    level: "done",
    message: `Turned on ${rules}. New Claude Code sessions follow them.`,
    buttons: buttonsFor("watch", "rules"),
  };
}

function buttonsFor(...ids: PageButton[]): Outcome["buttons"] {
  return ids.map((id) => ({ id, title: BUTTONS[id].title }));
}
