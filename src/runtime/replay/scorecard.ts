import { withPacks } from "../../config/layers";
import { resolveConfig } from "../../config/resolve";
import { parseRuleFile, type RuleFile } from "../../config/rule-file";
import type { JsonObject } from "../../engine/json";
import type { ReplayReport, Sample } from "../../engine/replay/report";
import { MOST_SAMPLES } from "../../engine/replay/tally";
import { RuleStore } from "../rules/rule-store";
import { replay, type ReplayOptions } from "./replay";

/** What one instruction would add to a rule file. It is not saved yet. */
export interface Proposal {
  readonly use?: readonly string[];
  readonly rules?: readonly JsonObject[];
  readonly nudges?: readonly JsonObject[];
}

/** How often one proposal was broken. */
export interface Score {
  readonly broken: number;
  readonly samples: readonly Sample[];
  /** Why none of its entries could be replayed. `broken` then says nothing. */
  readonly skipped?: string;
}

/** The scores of some proposals, in their order. */
export interface Scorecard {
  readonly scores: readonly Score[];
  /** The replies, calls and turns in which any of them was broken. */
  readonly broken: number;
  /** The replay was cancelled or ran out of time, so each count means "at least". */
  readonly isPartial: boolean;
  readonly report: ReplayReport;
}

/** Counts how often each proposal was broken in past sessions. It runs nothing, and saves nothing. */
export async function scoreProposals(
  proposals: readonly Proposal[],
  options: ReplayOptions,
): Promise<Scorecard> {
  const files = proposals.map(({ use, rules, nudges }) =>
    parseRuleFile("proposal", JSON.stringify({ use, rules, nudges })),
  );
  const { configDir, folder = configDir } = options;
  const { config: saved } = await new RuleStore(configDir).load(folder);
  const report = await replay({ ...resolveConfig(files), masks: saved.rules }, options);
  const scores = files.map((file) => scoreOf(file, report));
  return { scores, broken: report.broken, isPartial: report.cancelled, report };
}

function scoreOf(file: RuleFile, report: ReplayReport): Score {
  const layers = withPacks([file]);
  const results = (["rules", "nudges"] as const).flatMap((list) => {
    const ids = layers.flatMap((layer) => layer[list].map(({ id }) => id));
    return report[list].filter(({ id }) => ids.includes(id));
  });
  const wasReplayed = results.some(({ skipped, broken }) => !skipped || broken > 0);
  return {
    broken: results.reduce((sum, { broken }) => sum + broken, 0),
    samples: results.flatMap(({ samples }) => samples).slice(0, MOST_SAMPLES),
    skipped: wasReplayed ? undefined : (results[0]?.skipped ?? "It has no valid entry."),
  };
}
