import { type Channel, REPLY_CHANNELS } from "../engine/channels";
import { checkNamed } from "../engine/checks";
import type { ListName } from "../engine/config";
import { isJsonObject, type JsonObject } from "../engine/json";
import { defaultScope } from "../engine/rule";
import { oneLine, quote } from "../engine/text/quote";
import { entriesById, mergedValue } from "./merge";
import { withPacks } from "./resolve";
import type { RuleFile } from "./rule-file";

/** A part of a project's rule files that applies only once the user trusts it. */
export interface Privileged {
  readonly label: string;
  /** Which rule or nudge it is. */
  readonly entry?: { readonly list: ListName; readonly id: string };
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

/** A cloned project may add gates, and rules on prose. It may not weaken the user's, touch code, or run anything. */
export function splitByTrust(own: readonly RuleFile[], project: readonly RuleFile[]): TrustSplit {
  const others = withPacks([...own, ...project]).filter((layer) => !project.includes(layer));
  const heldIn = (list: ListName, isHarmless: (value: JsonObject) => boolean): Map<string, Privileged> => {
    const taken = entriesById(others, list);
    const held = [...entriesById(project, list)].filter(
      // Each step of the merge must be harmless, because a mistake in a later entry revives an earlier one.
      ([id, entries]) =>
        taken.has(id) || entries.some((_, i) => !isHarmless(mergedValue(entries.slice(0, i + 1)))),
    );
    return new Map(
      held.map(([id, entries]) => {
        const values = entries.map(({ value }) => value);
        const command = values.flatMap(commandsOf).join("\n");
        const label = `${taken.has(id) ? "a change to " : ""}the ${list.slice(0, -1)} ${quote(id)}${command ? `, which runs ${quote(command)}` : ""}`;
        return [id, { label, entry: { list, id }, value: values, runs: { command } }];
      }),
    );
  };
  const [rules, nudges] = [heldIn("rules", isHarmlessRule), heldIn("nudges", isHarmlessNudge)];
  const settings = Object.fromEntries(project.flatMap((layer) => Object.entries(layer.settings)));
  return {
    harmless: project.map((layer) => ({
      ...layer,
      settings: {},
      handlers: [],
      rules: layer.rules.filter(({ id }) => !rules.has(id)),
      nudges: layer.nudges.filter(({ id }) => !nudges.has(id)),
    })),
    privileged: [
      ...rules.values(),
      ...nudges.values(),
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

function commandsOf({ command, run, when, pattern }: JsonObject): string[] {
  // The command of a `suggest` is only proposed.
  return [pattern === undefined && command, run, isJsonObject(when) && when.succeeds].filter(
    (each) => typeof each === "string",
  );
}

function isHarmlessNudge(nudge: JsonObject): boolean {
  return nudge.pattern === undefined || (nudge.pattern === "gate" && commandsOf(nudge).length === 0);
}

function isHarmlessRule(rule: JsonObject): boolean {
  const check = checkNamed(rule.check);
  if (!check) return true; // It cannot run.
  if (check.kind === "judge") return false; // It spends the user's quota, or runs a command.
  const channels = [rule.on ?? REPLY_CHANNELS].flat() as Channel[];
  return (
    (rule.scope ?? defaultScope(check)) === "prose" && channels.every((each) => REPLY_CHANNELS.includes(each))
  );
}

/** For the user who is to decide. A label shortens a command, and the rest of it may be what matters. */
export function describeForTrust({ label, runs }: Privileged): { label: string; runs?: string } {
  const lines = [runs?.command, runs?.path].flatMap((each) => (each ? each.split("\n") : []));
  const whole = lines.map(oneLine).join("\n");
  return { label, runs: label.includes(whole) ? undefined : whole };
}
