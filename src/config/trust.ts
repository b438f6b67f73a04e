import { type Channel, REPLY_CHANNELS } from "../engine/channels";
import { checkNamed } from "../engine/checks";
import type { ListName } from "../engine/config";
import { isJsonObject, type JsonObject } from "../engine/json";
import { defaultScope } from "../engine/rule";
import { oneLine, quote } from "../engine/text/quote";
import type { Entry } from "./entry";
import { packsOf } from "./layers";
import { entriesById, mergedValue } from "./merge";
import type { RuleEntry, RuleFile } from "./rule-file";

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
  /** It is a handler of an extended file, whose module may lie outside the project. */
  readonly isExtended?: boolean;
  /** Trust in format 1 did not cover it: a new rule on the prose of replies. */
  readonly wasHarmlessInVersion1?: boolean;
}

/**
 * Untrusted, a project can only be stricter, in Copydesk's own words: it may add packs, and gates that run nothing.
 * This is the rest. `own` are the user's files, and `outer` those of the projects above.
 */
export function privilegedParts(
  own: readonly RuleFile[],
  project: readonly RuleFile[],
  outer: readonly RuleFile[] = [],
): Privileged[] {
  const others = [...packsOf([...own, ...outer, ...project]), ...own, ...outer];
  const usersOwn = [...packsOf(own), ...own];
  const partsIn = (list: ListName): Privileged[] => {
    const [taken, ofUser] = [entriesById(others, list), entriesById(usersOwn, list)];
    // What the user's or the project's own locks overrule can do nothing.
    const counted = entriesById([...packsOf([...own, ...project]), ...own, ...project], list);
    const written = new Map<string, RuleEntry[]>();
    for (const each of project.flatMap((layer) => layer[list]))
      written.set(each.id, [...(written.get(each.id) ?? []), each]);
    return [...written.keys()].flatMap((id) => {
      const entries = (counted.get(id) ?? []).filter(({ origin }) => origin === "project");
      // Each step of the merge counts, because a mistake in a later entry revives an earlier one.
      const isNewAndAlways = (test: (value: JsonObject) => boolean): boolean =>
        !taken.has(id) && entries.every((_, i) => test(mergedValue(entries.slice(0, i + 1))));
      if (entries.length === 0 || isNewAndAlways(list === "rules" ? cannotRun : isPlainGate)) return [];

      const values = (written.get(id) ?? []).map(({ entry }) => entry.value);
      const command = values.flatMap(commandsOf).join("\n");
      const name = `${ofUser.has(id) ? "your" : "the"} ${list.slice(0, -1)} ${quote(id)}`;
      const label = taken.has(id)
        ? describeOverride(name, entries, taken.get(id)?.at(-1)?.value.locked === true)
        : name;
      return {
        label: command ? `${label}, which runs ${quote(command)}` : label,
        entry: { list, id },
        value: values,
        runs: { command },
        wasHarmlessInVersion1: list === "rules" && isNewAndAlways(isOnProseOfReplies),
      };
    });
  };
  return [
    ...partsIn("rules"),
    ...partsIn("nudges"),
    ...handlerParts(project),
    ...settingParts(project),
    ...rootParts(project, outer),
  ];
}

function describeOverride(name: string, entries: readonly Entry[], isLocked: boolean): string {
  const { enabled, locked, ...rest } = mergedValue(entries);
  if (isLocked) return `a change to ${name}, which a lock overrules`;
  if (enabled === false) return `a change that switches off ${name}`;
  return locked === true && Object.keys(rest).length === 1 ? `a lock on ${name}` : `a change to ${name}`;
}

function handlerParts(project: readonly RuleFile[]): Privileged[] {
  return project.flatMap(({ handlers, extendedAs }) =>
    handlers.map((handler) => ({
      label: `a ${handler.event} handler that runs ${quote((handler.type === "module" ? handler.path : handler.command) ?? "")}`,
      value: handler,
      runs: handler,
      isExtended: extendedAs !== undefined,
    })),
  );
}

function settingParts(project: readonly RuleFile[]): Privileged[] {
  const settings = new Map(project.flatMap((layer) => Object.entries(layer.settings)));
  return [...settings].map(([setting, value]) => ({
    label: `the setting ${quote(setting)}`,
    setting,
    value: { [setting]: value },
  }));
}

function rootParts(project: readonly RuleFile[], outer: readonly RuleFile[]): Privileged[] {
  const isRoot = project.findLast((layer) => layer.isRoot !== undefined)?.isRoot;
  const label = '"root", which leaves out the rule files of the folders above';
  return isRoot && outer.length > 0 ? [{ label, setting: "root", value: { root: true } }] : [];
}

export function runsSomething({ runs }: Privileged): boolean {
  return Boolean(runs?.command) || Boolean(runs?.path);
}

/** Tells a part from the others of its project, and stays the same when the part changes. */
export function nameOfPart({ entry, setting, label = "" }: Partial<Privileged>): string {
  return entry ? `${entry.list} ${entry.id}` : (setting ?? label);
}

/** The layers without the given parts. Their packs stay. */
export function withoutParts(layers: readonly RuleFile[], parts: readonly Partial<Privileged>[]): RuleFile[] {
  if (parts.length === 0) return [...layers];
  const listed = (list: ListName): Set<string> =>
    new Set(parts.flatMap(({ entry }) => (entry?.list === list ? entry.id : [])));
  const [rules, nudges] = [listed("rules"), listed("nudges")];
  const handlers = new Set(parts.map(({ value }) => value));
  const settings = new Set(parts.map(({ setting }) => setting));
  return layers.map((layer) => ({
    ...layer,
    rules: layer.rules.filter(({ id }) => !rules.has(id)),
    nudges: layer.nudges.filter(({ id }) => !nudges.has(id)),
    handlers: layer.handlers.filter((handler) => !handlers.has(handler)),
    settings: Object.fromEntries(Object.entries(layer.settings).filter(([key]) => !settings.has(key))),
    isRoot: settings.has("root") ? undefined : layer.isRoot,
  }));
}

/** The shell lines that an entry runs. */
export function commandsOf({ command, run, when, pattern }: JsonObject): string[] {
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
