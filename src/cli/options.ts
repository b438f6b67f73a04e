import { InvalidArgumentError } from "commander";
import {
  describeProblems,
  forReporting,
  type LoadedRules,
  loadRuleFile,
  openUserRules,
} from "../runtime/rules/rule-store";
import { tell } from "./terminal";

export const NO_RULE_FILE = 'There is no rule file. "copydesk init" writes one.';

/** A date alone is a day where the user is, and not in UTC. */
export function parseTime(value: string): Date {
  const time = new Date(/^\d{4}-\d\d-\d\d$/.test(value) ? `${value}T00:00` : value);
  if (/^\d{4}-\d\d-\d\d/.test(value) && !Number.isNaN(time.getTime())) return time;
  throw new InvalidArgumentError("Write a time such as 2026-03-10 or 2026-03-10T12:00:00Z.");
}

/** The rules of `--rules`, or else those that apply here. Their problems are told. */
export async function loadRules(
  file: string | undefined,
  { onlyReports = false } = {},
): Promise<LoadedRules> {
  const found = await (file ? loadRuleFile(file) : openUserRules().load("."));
  const loaded = onlyReports ? forReporting(found) : found;
  if (loaded.files.length === 0) tell(NO_RULE_FILE);
  describeProblems(loaded).forEach((line) => tell(line));
  return loaded;
}
