import { packDescription } from "../../config/packs";
import { handlerSentence, nudgeSentence, ruleSentence } from "../../config/sentences";
import type { ListName } from "../../engine/config";
import { handlerName } from "../../engine/handlers/handler";
import { type Reach, reachOfHandler, reachOfNudge, reachOfRule } from "../../engine/reach";
import { oneLine } from "../../engine/text/quote";
import { originsOf } from "../rules/origins";
import { describeProjectsBelow, projectsBelow } from "../rules/projects-below";
import { describeProblems } from "../rules/rule-store";
import type { CommandContext } from "./context";

const MOST_LISTED = 40;
const MOST_PROBLEMS = 10;

/** A rule, a nudge or a handler, as the status shows it. */
interface Row {
  readonly id: string;
  readonly sentence: string;
  readonly reach: Reach;
  readonly locked?: boolean;
  /** Set if it is as its pack has it, so that the pack's line can stand for it. */
  readonly pack?: string;
  /** In this session. */
  readonly timesFired: number;
}

/** What is on, what has fired in this session, and what needs the user's attention. */
export async function describeStatus(context: CommandContext): Promise<string[]> {
  const { loaded, caller, configDir } = context;
  const [rows, below] = await Promise.all([rowsOf(context), projectsBelow(caller.cwd, configDir)]);
  const [on, paused] = caller.isPaused
    ? [rows.filter(({ locked }) => locked), rows.filter(({ locked }) => !locked)]
    : [rows, []];
  return [
    ...(caller.isPaused ? ["Paused for this session. Type /copydesk resume to turn the rules back on."] : []),
    ...(rows.length === 0 ? ["No rules are on here. Try /copydesk add never use yarn"] : []),
    ...section("On", on),
    ...section("Paused", paused),
    ...(rows.length > 0 ? [describeFirings(rows)] : []),
    ...loaded.files.map(({ path }) => `Rule file: ${oneLine(path)}`),
    ...[describeProblems(loaded, MOST_PROBLEMS), describeProjectsBelow(below) ?? []].flat().map(oneLine),
    "Commands: /copydesk why, pause, resume, trust, add WORDS",
  ];
}

async function rowsOf({
  loaded: { config, layersInForce },
  caller,
  capabilities,
  firings,
}: CommandContext): Promise<Row[]> {
  const timesFired = await firings.countsIn(caller.sessionId);
  const origins = { rules: originsOf(layersInForce, "rules"), nudges: originsOf(layersInForce, "nudges") };
  const packOf = (list: ListName, id: string): string | undefined =>
    origins[list].get(id)?.every(({ origin }) => origin === "pack") ? id.split("/")[0] : undefined;
  return [
    ...config.rules.map((rule) => ({
      id: rule.id,
      sentence: ruleSentence(rule.keys),
      reach: reachOfRule(rule, capabilities),
      locked: rule.locked,
      pack: packOf("rules", rule.id),
      timesFired: timesFired("rules", rule.id),
    })),
    ...config.nudges.map((nudge) => ({
      id: nudge.id,
      sentence: nudgeSentence(nudge),
      reach: reachOfNudge(nudge, capabilities),
      locked: nudge.locked,
      pack: packOf("nudges", nudge.id),
      timesFired: timesFired("nudges", nudge.id),
    })),
    ...config.handlers.map((handler) => ({
      id: handlerName(handler),
      sentence: handlerSentence(handler),
      reach: reachOfHandler(handler.event, capabilities),
      timesFired: timesFired("rules", handlerName(handler)),
    })),
  ];
}

function section(title: string, rows: readonly Row[]): string[] {
  if (rows.length === 0) return [];
  // An entry that cannot do all that it says comes first, so that a long list does not leave it out.
  const isLimited = ({ reach }: Row): number => Number(reach.level !== "full");
  const lines = [...new Set(rows.toSorted((a, b) => isLimited(b) - isLimited(a)).map(describeRow))];
  const unlisted = lines.length - MOST_LISTED;
  return [
    `${title}:`,
    ...lines.slice(0, MOST_LISTED).map((line) => `  ${oneLine(line)}`),
    ...(unlisted > 0 ? [`  And ${unlisted} more. "copydesk doctor" lists them all.`] : []),
  ];
}

function describeRow({ id, sentence, locked, reach, pack }: Row): string {
  if (pack && reach.level === "full") return `${pack} (pack): ${packDescription(pack)}`;
  const limits = { full: "", partial: ` Limited. ${reach.text}`, none: ` No effect. ${reach.text}` };
  return `${id}${locked ? " (locked)" : ""}: ${sentence}.${limits[reach.level]}`;
}

function describeFirings(rows: readonly Row[]): string {
  const fired = rows
    .filter(({ timesFired }) => timesFired > 0)
    .sort((a, b) => b.timesFired - a.timesFired)
    .map(({ id, timesFired }) => `${oneLine(id)} (${timesFired})`);
  return fired.length > 0
    ? `Fired in this session: ${fired.join(", ")}`
    : "Nothing has fired in this session.";
}
