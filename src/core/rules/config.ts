import type { Handler, HandlerEvent } from "../handlers/schema";
import { entriesById, mergeRule } from "./merge";
import { packText } from "./packs";
import type { Problem } from "./problem";
import type { Rule } from "./rule";
import { parseRuleFile, type RuleFile } from "./rule-file";
import { type Channel, type Settings, settingsSchema } from "./schema";

/** What a stack of rule files comes to. */
export interface Config extends Settings {
  readonly rules: readonly Rule[];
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
  const outcomes = [...entriesById(withPacks(layers)).values()].map(mergeRule);
  const settings = Object.fromEntries(layers.flatMap((layer) => Object.entries(layer.settings)));
  const problems = [...layers, ...outcomes].flatMap((each) => each.problems);
  const order = (file: string): number => layers.findIndex(({ path }) => path === file);
  return {
    ...settingsSchema.parse(settings),
    rules: outcomes.flatMap(({ rule }) => rule ?? []),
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
