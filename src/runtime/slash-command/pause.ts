import { type Config, whilePaused } from "../../engine/config";
import { oneLine } from "../../engine/text/quote";

export function describePause(config: Config): string[] {
  const { rules, nudges } = whilePaused(config);
  const locked = [...rules, ...nudges].map(({ id }) => oneLine(id));
  const guards = config.rules.filter(({ isGuard, locked }) => isGuard && !locked);
  return [
    "Paused for this session. Type /copydesk resume to turn the rules back on.",
    ...(locked.length > 0 ? [`Locked, so still on: ${locked.join(", ")}.`] : []),
    ...(guards.length > 0
      ? [`Nothing is masked by ${guards.map(({ id }) => oneLine(id)).join(", ")} until you resume.`]
      : []),
  ];
}

export function describeResume({ rules, nudges, handlers }: Config): string[] {
  const hasEntries = rules.length + nudges.length + handlers.length > 0;
  return [hasEntries ? "Resumed. Your rules are on again." : "Resumed. You have no rules here yet."];
}
