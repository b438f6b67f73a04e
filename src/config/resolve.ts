import type { Channel } from "../engine/channels";
import type { Rule } from "../engine/rule";
import { entriesById, merge } from "./merge";
import { packText } from "./packs";
import type { Problem } from "./problem";
import { parseRuleFile, type RuleFile } from "./rule-file";
import type { Handler, HandlerEvent } from "./schema/handler";
import type { Nudge } from "./schema/nudge";
import { type Settings, settingsSchema } from "./schema/rule";
import { unknownNudgeKeys, validateNudge } from "./validate-nudge";
import { unknownRuleKeys, validateRule } from "./validate-rule";

/** What a stack of rule files comes to. */
export interface Config extends Settings {
  readonly rules: readonly Rule[];
  readonly nudges: readonly Nudge[];
  readonly handlers: readonly Handler[];
  readonly problems: readonly Problem[];
}

/** The layers, with the packs that any of them uses beneath them all. */
export function withPacks(layers: readonly RuleFile[]): RuleFile[] {
  const names = new Set(layers.flatMap(({ packs }) => packs));
  return [...[...names].map((name) => parseRuleFile(`pack ${name}`, packText(name))), ...layers];
}

/** Merges layers, given from the first to the one that has the last word. */
export function resolveConfig(layers: readonly RuleFile[]): Config {
  const all = withPacks(layers);
  const rules = [...entriesById(all, "rules").values()].map((entries) =>
    merge(entries, validateRule, unknownRuleKeys),
  );
  const nudges = [...entriesById(all, "nudges").values()].map((entries) =>
    merge(entries, validateNudge, unknownNudgeKeys),
  );
  const settings = Object.fromEntries(layers.flatMap((layer) => Object.entries(layer.settings)));
  const problems = [...layers, ...rules, ...nudges].flatMap((each) => each.problems);
  const order = (file: string): number => layers.findIndex(({ path }) => path === file);
  return {
    ...settingsSchema.parse(settings),
    rules: rules.flatMap(({ result }) => result ?? []),
    nudges: nudges.flatMap(({ result }) => result ?? []),
    handlers: layers.flatMap(({ handlers }) => handlers),
    problems: problems.sort(
      (a, b) => order(a.file) - order(b.file) || a.line - b.line || a.column - b.column,
    ),
  };
}

export function rulesOn({ rules }: Config, ...channels: readonly Channel[]): Rule[] {
  return rules.filter(({ on }) => channels.some((channel) => on.includes(channel)));
}

export function hasHandler({ handlers }: Config, ...events: readonly HandlerEvent[]): boolean {
  return handlers.some(({ event }) => events.includes(event));
}
