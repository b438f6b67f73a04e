import { FIRST_CLIENT_WITH_MODS, routeStatus } from "../agents/claude/doctor/obstacles";
import { counted } from "../engine/text/counted";
import { describeProblems, RuleStore } from "../runtime/rules/rule-store";

const MOST_MISTAKES = 3;

const WHAT_RULES_REACH = {
  mod: `This needs Claude Code ${FIRST_CLIENT_WITH_MODS} or later, and your organisation's settings can forbid it. "copydesk doctor" starts Claude Code to check.`,
  bridge: "With hooks, a fix reaches only the screen, and you see a rejected reply before its new draft.",
} as const;

/** What `connect` has achieved in a folder. It claims that sessions follow the rules only if nothing says otherwise. */
export async function connectOutcome(configDir: string, folder: string): Promise<string[]> {
  const { route, obstacle } = await routeStatus(configDir, folder);
  const loaded = await new RuleStore(configDir).load(folder);
  const { rules, nudges, handlers } = loaded.config;
  const count = rules.length + nudges.length + handlers.length;
  const problems = describeProblems(loaded, MOST_MISTAKES);

  const lines = obstacle ? [`Copydesk is not working yet. ${obstacle}`] : [];
  if (count === 0) lines.push('No rule is on, so nothing changes yet. "copydesk init" sets up your rules.');
  else if (route)
    lines.push(`New Claude Code sessions follow your ${counted(count, "rule")}.`, WHAT_RULES_REACH[route]);
  return [...lines, ...problems];
}
