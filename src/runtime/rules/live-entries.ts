import type { Capabilities } from "../../engine/capabilities";
import type { ListName } from "../../engine/config";
import { handlerName } from "../../engine/handlers/handler";
import { type Reach, reachOfHandler, reachOfNudge, reachOfRule } from "../../engine/reach";
import type { LastFiring } from "../storage/firings";
import type { LoadedRules } from "./rule-store";

/** A rule, a nudge or a handler that is in force. These names are public, through `doctor --json`. */
export interface LiveEntry {
  readonly list: ListName | "hooks";
  readonly id: string;
  readonly reach: Reach;
  readonly lastFired: string | null;
}

export function liveEntries(
  { config, files, root }: LoadedRules,
  route: Capabilities | undefined,
  firings: readonly LastFiring[],
): LiveEntry[] {
  const ofProject = files.filter(({ origin }) => origin === "project");
  const entry = (list: LiveEntry["list"], id: string, reach: Reach): LiveEntry => {
    // Another project may have a rule of the same name.
    const isProjects =
      list !== "hooks" && ofProject.some((file) => file[list].some((each) => each.id === id));
    const last = firings.find(
      (each) =>
        each.id === id &&
        (each.list === "nudges") === (list === "nudges") &&
        (!isProjects || each.root === root),
    );
    return { list, id, reach, lastFired: last ? new Date(last.time).toISOString() : null };
  };
  return [
    ...config.rules.map((rule) => entry("rules", rule.id, reachOfRule(rule, route))),
    ...config.nudges.map((nudge) => entry("nudges", nudge.id, reachOfNudge(nudge, route))),
    ...config.handlers.map((handler) =>
      entry("hooks", handlerName(handler), reachOfHandler(handler.event, route)),
    ),
  ];
}
