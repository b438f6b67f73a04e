import type { Config } from "../engine/config";
import { withoutContradictions } from "./contradictions";
import { entriesById, merge } from "./merge";
import { packText } from "./packs";
import { followingPredecessors } from "./packs/successors";
import type { Problem } from "./problem";
import { parseRuleFile, type RuleFile } from "./rule-file";
import { type AssistOptions, isAnyFeatureOn } from "./schema/assist";
import { settingsSchema } from "./schema/rule";
import { unknownNudgeKeys, validateNudge } from "./validate-nudge";
import { unknownRuleKeys, validateRule } from "./validate-rule";

/** What a stack of rule files comes to. */
export interface ResolvedConfig extends Config {
  readonly assist: AssistOptions;
  readonly problems: readonly Problem[];
}

/** The layers, with the packs that any of them uses beneath them all. */
export function withPacks(layers: readonly RuleFile[]): RuleFile[] {
  const names = new Set(layers.flatMap(({ packs }) => packs));
  return [...[...names].map((name) => parseRuleFile(`pack ${name}`, packText(name), "pack")), ...layers];
}

/** Merges layers, given from the first to the one that has the last word. */
export function resolveConfig(layers: readonly RuleFile[]): ResolvedConfig {
  const all = withPacks(layers);
  const written = entriesById(all, "rules");
  const rules = [...written.values()].map((entries) => merge(entries, validateRule, unknownRuleKeys));
  const nudges = [...entriesById(all, "nudges").values()].map((entries) =>
    merge(entries, validateNudge, unknownNudgeKeys),
  );
  const settings = settingsSchema.parse(
    Object.fromEntries(layers.flatMap((layer) => Object.entries(layer.settings))),
  );
  const consistent = withoutContradictions(
    followingPredecessors(
      rules.flatMap(({ result }) => result ?? []),
      written,
    ),
    layers,
  );
  const problems = [...layers, ...rules, ...nudges, consistent].flatMap((each) => each.problems);
  const order = (file: string): number => layers.findIndex(({ path }) => path === file);
  return {
    ...settings,
    typing: { hints: isAnyFeatureOn(settings.assist), completions: settings.assist.complete === true },
    rules: consistent.rules,
    nudges: nudges.flatMap(({ result }) => result ?? []),
    handlers: layers.flatMap(({ handlers }) => handlers),
    problems: problems.sort(
      (a, b) => order(a.file) - order(b.file) || a.line - b.line || a.column - b.column,
    ),
  };
}
