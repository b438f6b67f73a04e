import { checkNamed } from "../checks";
import { quote } from "../text/quote";
import { withPacks } from "./config";
import type { JsonObject } from "./entry";
import { entriesById, mergedValue } from "./merge";
import { defaultScope } from "./rule";
import type { RuleFile } from "./rule-file";
import { type Channel, REPLY_CHANNELS } from "./schema";

/** A part of a project's rule files that applies only once the user trusts it. */
export interface Privileged {
  readonly label: string;
  /** What trust is given to. If this changes, the project waits for trust again. */
  readonly value: unknown;
  /** The shell line that it runs, or the path of the module. */
  readonly runs?: { readonly command?: string; readonly path?: string };
}

export interface TrustSplit {
  /** The project's layers with everything privileged taken out. */
  readonly harmless: RuleFile[];
  readonly privileged: Privileged[];
}

/** A cloned project may add to the user's rules on prose. It may not weaken them, or touch code. */
export function splitByTrust(own: readonly RuleFile[], project: readonly RuleFile[]): TrustSplit {
  const takenIds = entriesById(withPacks([...own, ...project]).filter((layer) => !project.includes(layer)));
  const held = new Map(
    [...entriesById(project)].filter(
      // Each step of the merge must be harmless, because a mistake in a later entry revives an earlier one.
      ([id, entries]) =>
        takenIds.has(id) || entries.some((_, i) => !isHarmless(mergedValue(entries.slice(0, i + 1)))),
    ),
  );
  const settings = Object.fromEntries(project.flatMap((layer) => Object.entries(layer.settings)));
  return {
    harmless: project.map((layer) => ({
      ...layer,
      settings: {},
      handlers: [],
      rules: layer.rules.filter(({ id }) => !held.has(id)),
    })),
    privileged: [
      ...[...held].map(([id, entries]) => ({
        label: `${takenIds.has(id) ? "a change to " : ""}the rule ${quote(id)}`,
        value: entries.map(({ value }) => value),
        runs: {
          command: entries
            .flatMap(({ value }) => (typeof value.command === "string" ? value.command : []))
            .join("\n"),
        },
      })),
      ...project
        .flatMap(({ handlers }) => handlers)
        .map((handler) => ({
          label: `a ${handler.event} handler that runs ${quote((handler.type === "module" ? handler.path : handler.command) ?? "")}`,
          value: handler,
          runs: handler,
        })),
      ...Object.entries(settings).map(([key, value]) => ({
        label: `the setting ${quote(key)}`,
        value: { [key]: value },
      })),
    ],
  };
}

function isHarmless(rule: JsonObject): boolean {
  const check = checkNamed(rule.check);
  if (!check) return true; // It cannot run.
  if (check.ask) return false; // It spends the user's quota, or runs a command.
  const channels = [rule.on ?? REPLY_CHANNELS].flat() as Channel[];
  return (
    (rule.scope ?? defaultScope(check)) === "prose" && channels.every((each) => REPLY_CHANNELS.includes(each))
  );
}
