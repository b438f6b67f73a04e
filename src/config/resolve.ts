import type { Config } from "../engine/config";
import { withoutContradictions } from "./contradictions";
import type { Entry } from "./entry";
import { withPacks } from "./layers";
import { locksOnNothing, overruledEntries, settingsUnderLocks } from "./locks";
import { entriesById, merge } from "./merge";
import { OuterProjectFinder } from "./outer-projects";
import { followingPredecessors } from "./packs/successors";
import { formatProblem, type Problem } from "./problem";
import type { RuleFile } from "./rule-file";
import { type AssistOptions, isAnyFeatureOn, mergeAssist } from "./schema/assist";
import { LIST_NAMES } from "./schema/rule";
import { unknownNudgeKeys, validateNudge } from "./validate-nudge";
import { unknownRuleKeys, validateRule } from "./validate-rule";

/** What a stack of rule files comes to. */
export interface ResolvedConfig extends Config {
  readonly assist: AssistOptions;
  readonly problems: readonly Problem[];
}

/** Merges layers, given from the first to the one that has the last word. */
export function resolveConfig(layers: readonly RuleFile[]): ResolvedConfig {
  const all = withPacks(layers);
  const written = { rules: entriesById(all, "rules"), nudges: entriesById(all, "nudges") };
  const outerProjects = new OuterProjectFinder(all);
  const located = <T>(result: T | undefined, entries: readonly Entry[]): T[] => {
    const outer = outerProjects.ofEntries(entries);
    return result ? [outer ? { ...result, outer } : result] : [];
  };
  const rules = [...written.rules.values()].map((entries) => merge(entries, validateRule, unknownRuleKeys));
  const nudges = [...written.nudges.values()].map((entries) =>
    merge(entries, validateNudge, unknownNudgeKeys),
  );
  const consistent = withoutContradictions(
    followingPredecessors(
      rules.flatMap(({ result, entries }) => located(result, entries)),
      written.rules,
    ),
    all,
  );
  const { settings, problems: ofSettings } = settingsUnderLocks(all, layers, consistent.rules);
  const problems = [
    ...[...layers, ...rules, ...nudges, consistent].flatMap((each) => each.problems),
    ...LIST_NAMES.flatMap((list) => [...overruledEntries(all, list), ...locksOnNothing(written[list], list)]),
    ...ofSettings,
  ];
  const assist = mergeAssist(all.map((layer) => layer.settings.assist));
  return {
    ...settings,
    assist,
    typing: { hints: isAnyFeatureOn(assist), completions: assist.complete === true },
    rules: consistent.rules,
    nudges: nudges.flatMap(({ result, entries }) => located(result, entries)),
    handlers: all.flatMap((layer) => {
      const outer = outerProjects.ofLayer(layer);
      return outer ? layer.handlers.map((handler) => ({ ...handler, outer })) : layer.handlers;
    }),
    problems: inOrderOf(layers, problems),
  };
}

/** Each problem once, by layer and position. */
function inOrderOf(layers: readonly RuleFile[], problems: readonly Problem[]): Problem[] {
  const order = (file: string): number => layers.findIndex(({ path }) => path === file);
  const distinct = new Map(problems.map((problem) => [formatProblem(problem), problem]));
  return [...distinct.values()].sort(
    (a, b) => order(a.file) - order(b.file) || a.line - b.line || a.column - b.column,
  );
}
