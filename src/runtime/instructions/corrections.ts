import { join, resolve } from "pathe";
import { LOCAL_RULE_FILE, userRuleFile } from "../protocol/places";
import { type Correction, findCorrections } from "../replay/corrections";
import type { ReplayOptions } from "../replay/replay";
import { RuleStore } from "../rules/rule-store";
import { startOfHistory } from "./history";

/** A correction, and the rule file that it would be saved in. */
export interface PlacedCorrection extends Correction {
  readonly ruleFile: string;
}

/** A correction of Claude's writing holds everywhere. One about commands or files holds in the project where it was typed. */
export async function correctionsToOffer(
  projectRoot: string | undefined,
  replayOptions: Omit<ReplayOptions, "folder" | "since"> & { readonly configDir: string },
): Promise<PlacedCorrection[]> {
  const { configDir } = replayOptions;
  const { config } = await new RuleStore(configDir).load(projectRoot ?? configDir);
  const options = { ...replayOptions, since: startOfHistory() };
  const isOnCalls = ({ proposal }: Correction): boolean => proposal.nudges.length > 0;
  const everywhere = (await findCorrections(config, options))
    .filter((each) => !isOnCalls(each))
    .map((each) => ({ ...each, ruleFile: userRuleFile(resolve(configDir)) }));
  if (projectRoot === undefined) return everywhere;
  const inProject = (await findCorrections(config, { ...options, folder: projectRoot }))
    .filter(isOnCalls)
    .map((each) => ({ ...each, ruleFile: join(projectRoot, ".claude", LOCAL_RULE_FILE) }));
  return [...everywhere, ...inProject];
}
