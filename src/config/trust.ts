import { type Channel, REPLY_CHANNELS } from "../engine/channels";
import { checkNamed } from "../engine/checks";
import type { ListName } from "../engine/config";
import { isJsonObject, type JsonObject } from "../engine/json";
import { defaultScope } from "../engine/rule";
import { oneLine, quote } from "../engine/text/quote";
import type { Entry } from "./entry";
import { entriesById, mergedValue } from "./merge";
import { type ResolvedConfig, withPacks } from "./resolve";
import type { RuleFile } from "./rule-file";

/** A part of a project's rule files that applies only once the user trusts it. */
export interface Privileged {
  readonly label: string;
  /** Which rule or nudge it is, or which setting. A part with neither is the handler in `value`. */
  readonly entry?: { readonly list: ListName; readonly id: string };
  readonly setting?: string;
  /** What trust is given to. If this changes, the project waits for trust again. */
  readonly value: unknown;
  /** The shell line that it runs, or the path of the module. */
  readonly runs?: { readonly command?: string; readonly path?: string };
  /** Trust in format 1 did not cover it: a new rule on the prose of replies. */
  readonly wasHarmlessInVersion1?: boolean;
}

/** Untrusted, a project can only be stricter, in Copydesk's own words: it may add packs, and gates that run nothing. This is the rest. */
export function privilegedParts(own: readonly RuleFile[], project: readonly RuleFile[]): Privileged[] {
  const others = withPacks([...own, ...project]).filter((layer) => !project.includes(layer));
  const partsIn = (list: ListName): Privileged[] => {
    const taken = entriesById(others, list);
    return [...entriesById(project, list)].flatMap(([id, entries]) => {
      // Each step of the merge counts, because a mistake in a later entry revives an earlier one.
      const isNewAndAlways = (test: (value: JsonObject) => boolean): boolean =>
        !taken.has(id) && entries.every((_, i) => test(mergedValue(entries.slice(0, i + 1))));
      if (isNewAndAlways(list === "rules" ? cannotRun : isPlainGate)) return [];

      const values = entries.map(({ value }) => value);
      const command = values.flatMap(commandsOf).join("\n");
      const name = `${taken.has(id) ? "a change to " : ""}the ${list.slice(0, -1)} ${quote(id)}`;
      return {
        label: command ? `${name}, which runs ${quote(command)}` : name,
        entry: { list, id },
        value: values,
        runs: { command },
        wasHarmlessInVersion1: list === "rules" && isNewAndAlways(isOnProseOfReplies),
      };
    });
  };
  const handlers = project
    .flatMap((layer) => layer.handlers)
    .map((handler) => ({
      label: `a ${handler.event} handler that runs ${quote((handler.type === "module" ? handler.path : handler.command) ?? "")}`,
      value: handler,
      runs: handler,
    }));
  const settings = Object.entries(
    Object.fromEntries(project.flatMap((layer) => Object.entries(layer.settings))),
  );
  return [
    ...partsIn("rules"),
    ...partsIn("nudges"),
    ...handlers,
    ...settings.map(([setting, value]) => ({
      label: `the setting ${quote(setting)}`,
      setting,
      value: { [setting]: value },
    })),
  ];
}

/** The layers with only the given parts, or with all but those. Their packs stay either way. */
export function selectParts(
  layers: readonly RuleFile[],
  parts: readonly Privileged[],
  which: "only" | "without",
): RuleFile[] {
  const keeps = (isListed: boolean): boolean => isListed === (which === "only");
  const idsIn = (list: ListName): Set<string> =>
    new Set(parts.flatMap(({ entry }) => (entry?.list === list ? entry.id : [])));
  const [rules, nudges] = [idsIn("rules"), idsIn("nudges")];
  return layers.map((layer) => ({
    ...layer,
    rules: layer.rules.filter(({ id }) => keeps(rules.has(id))),
    nudges: layer.nudges.filter(({ id }) => keeps(nudges.has(id))),
    handlers: layer.handlers.filter((handler) => keeps(parts.some(({ value }) => value === handler))),
    settings: Object.fromEntries(
      Object.entries(layer.settings).filter(([key]) => keeps(parts.some(({ setting }) => setting === key))),
    ),
  }));
}

/** Marks each gate that needs no trust, unless the user has trusted it just as it is. */
export function withUntrustedGates(
  config: ResolvedConfig,
  harmless: readonly RuleFile[],
  trusted: readonly RuleFile[],
): ResolvedConfig {
  const [now, then] = [entriesById(harmless, "nudges"), entriesById(trusted, "nudges")];
  const written = (entries: readonly Entry[] = []): string => JSON.stringify(mergedValue(entries));
  const isUntrusted = (id: string): boolean => now.has(id) && written(now.get(id)) !== written(then.get(id));
  return {
    ...config,
    nudges: config.nudges.map((nudge) => (isUntrusted(nudge.id) ? { ...nudge, isUntrusted: true } : nudge)),
  };
}

function commandsOf({ command, run, when, pattern }: JsonObject): string[] {
  // The command of a `suggest` is only proposed.
  return [pattern === undefined && command, run, ...succeedsIn(when)].filter(
    (each) => typeof each === "string",
  );
}

function succeedsIn(when: unknown): unknown[] {
  return isJsonObject(when) ? [when.succeeds, ...succeedsIn(when.not)] : [];
}

function isPlainGate(nudge: JsonObject): boolean {
  return nudge.pattern === undefined || (nudge.pattern === "gate" && commandsOf(nudge).length === 0);
}

function cannotRun(rule: JsonObject): boolean {
  return checkNamed(rule.check) === undefined;
}

function isOnProseOfReplies(rule: JsonObject): boolean {
  const check = checkNamed(rule.check);
  if (!check) return true;
  if (check.kind === "judge") return false;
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
