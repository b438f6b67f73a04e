import type { Command } from "vscode";
import type { Obstacle } from "../../agents/adapter";
import { counted } from "../../engine/text/counted";
import type { Diagnosis } from "../../runtime/doctor/diagnosis";
import { BUTTONS, openFileButton, ruleFileButton } from "../buttons";
import type { Notice } from "../notices";

/** These have other words here, or are only for the report. */
const HARMLESS = ["no-rules", "rule-warning"];
/** The problems that `doctor --fix` may repair. */
const FIXABLE = /^(?:missing-runtime|old-runtime|old-client|silent-mod|partial-.*)$/;

/** The one thing that the user should know of a diagnosis, with buttons for what to do about it. */
export function diagnosisNotice(diagnosis: Diagnosis, wasRepaired = false): Notice {
  const { routes, rules, live, client, untested } = diagnosis;
  if (routes.length === 0)
    return {
      isWarning: true,
      message: "Copydesk is not connected, so Claude Code does not follow your rules here.",
      buttons: [BUTTONS.connect],
    };

  const [problem, ...others] = diagnosis.problems.filter(({ code }) => !HARMLESS.includes(code));
  if (problem) {
    const remedy = remedyFor(problem, diagnosis, wasRepaired);
    const more = others.length > 0 ? ` The report has ${counted(others.length, "more problem")}.` : "";
    return {
      isWarning: true,
      message: `Copydesk found a problem. ${remedy ? withoutShellAdvice(problem.message) : problem.message}${more}`,
      buttons: [remedy ?? [], BUTTONS.report].flat(),
    };
  }

  if (rules.length === 0)
    return {
      message: "Copydesk is connected, but you have no rules yet, so nothing changes.",
      buttons: [BUTTONS.enforce, BUTTONS.packs],
    };
  const yourRules = counted(rules.filter(({ reach }) => reach.level !== "none").length, "rule");
  if (live) {
    const limit = live === "bridge" ? " With hooks, a fix reaches only the screen." : "";
    return {
      message: `Copydesk is working. New Claude Code sessions follow your ${yourRules}.${limit}`,
      buttons: [BUTTONS.enforce, BUTTONS.watch],
    };
  }
  if (client === null && routes.some((route) => route === "mod" || route === "bridge"))
    return {
      message: `Copydesk is connected, with ${yourRules}. It could not find Claude Code's command, so it has not checked that they apply.`,
      buttons: [BUTTONS.enforce, BUTTONS.clientSetting],
    };
  const unchecked = untested.map((what) => ` It could not try ${what}`).join("");
  return {
    message: `Copydesk is connected, with ${counted(rules.length, "rule")}.${unchecked}`,
    buttons: [BUTTONS.enforce, BUTTONS.report],
  };
}

function remedyFor(
  { code, file }: Obstacle,
  { ruleFiles }: Diagnosis,
  wasRepaired: boolean,
): Command | undefined {
  if (code === "untrusted") return ruleFileButton("Review and Trust", ruleFiles.at(-1));
  if (code === "bad-rule") return ruleFileButton("Edit Rules", file);
  if (FIXABLE.test(code) && !wasRepaired) return BUTTONS.fix;
  return file === undefined ? undefined : openFileButton(file);
}

/** Drops the sentences that tell a terminal's user what to run, where a button does that. */
export function withoutShellAdvice(message: string): string {
  const sentences = message.split(/(?<=\.) (?=[A-Z"])/);
  return sentences.filter((sentence) => !/"copydesk \w/.test(sentence)).join(" ");
}
