import { withPacks } from "../../config/layers";
import type { RuleFile } from "../../config/rule-file";
import type { Capabilities } from "../../engine/capabilities";
import type { ListName } from "../../engine/config";
import { handlerName } from "../../engine/handlers/handler";
import { type Reach, reachOfHandler, reachOfNudge, reachOfRule } from "../../engine/reach";
import type { Provenance } from "../../engine/rule";
import type { LastFiring } from "../storage/firings";
import { layerName, originsOf } from "./origins";
import type { LoadedRules } from "./rule-store";

/** A rule, a nudge or a handler that is in force. These names are public, through `doctor --json`. */
export interface LiveEntry {
  readonly list: ListName | "hooks";
  readonly id: string;
  readonly reach: Reach;
  readonly lastFired: string | null;
  /** The packs, packages and files that it is made from, in order. */
  readonly from: readonly string[];
  readonly locked: boolean;
  /** The `file:line` of the instruction that it came from. */
  readonly source?: string;
}

export function liveEntries(
  { config, layersInForce, root }: LoadedRules,
  route: Capabilities | undefined,
  firings: readonly LastFiring[],
): LiveEntry[] {
  const origins = { rules: originsOf(layersInForce, "rules"), nudges: originsOf(layersInForce, "nudges") };
  const entry = (
    list: LiveEntry["list"],
    { id, locked = false, source }: Provenance & { id: string },
    reach: Reach,
    layers: readonly RuleFile[] = [],
  ): LiveEntry => {
    // Another project may have a rule of the same name.
    const isProjects = list !== "hooks" && layers.some(({ origin }) => origin === "project");
    const last = firings.find(
      (each) =>
        each.id === id &&
        (each.list === "nudges") === (list === "nudges") &&
        (!isProjects || each.root === root),
    );
    const from = layers.map((layer) => layerName(layer, root));
    return {
      list,
      id,
      reach,
      lastFired: last ? new Date(last.time).toISOString() : null,
      from,
      locked,
      source,
    };
  };
  return [
    ...config.rules.map((rule) => entry("rules", rule, reachOfRule(rule, route), origins.rules.get(rule.id))),
    ...config.nudges.map((nudge) =>
      entry("nudges", nudge, reachOfNudge(nudge, route), origins.nudges.get(nudge.id)),
    ),
    ...withPacks(layersInForce).flatMap((layer) =>
      layer.handlers.map((handler) =>
        entry("hooks", { id: handlerName(handler) }, reachOfHandler(handler.event, route), [layer]),
      ),
    ),
  ];
}
