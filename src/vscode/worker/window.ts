import { instructionFileAt } from "../../runtime/instructions/files";
import { Enforcement, type ListRequest } from "../enforce/enforcement";
import { Assessor } from "../enforce/states";
import { addSampleRule, findDemonstration, turnOnPromptBoxHelp } from "./first-run";

let enforcement: Enforcement | undefined;
let assessor: Assessor | undefined;
let shareCounted = 0;
const enforcementIn = (configDir: string): Enforcement => (enforcement ??= new Enforcement(configDir));
const assessorIn = (configDir: string): Assessor => (assessor ??= new Assessor(configDir));

/** The worker's side of the walkthrough, of "Enforce My CLAUDE.md" and of the marks in instruction files. */
export const windowCalls = {
  ...{ addSampleRule, findDemonstration, turnOnPromptBoxHelp },
  listInstructions: (configDir: string, request: ListRequest) => enforcementIn(configDir).list(request),
  countBreaches: (configDir: string) => {
    shareCounted = 0;
    return enforcementIn(configDir).count((share) => (shareCounted = share));
  },
  shareCounted: () => shareCounted,
  stopCounting: () => enforcement?.stopCounting(),
  placesOfRows: (configDir: string, keys: readonly string[]) => enforcementIn(configDir).placesOf(keys),
  enforceRows: (configDir: string, keys: readonly string[]) => enforcementIn(configDir).enforce(keys),
  assessInstructions: (configDir: string, path: string, text: string) =>
    assessorIn(configDir).assess(instructionFileAt(path, configDir), text),
  rulesStamp: (configDir: string, path: string) =>
    assessorIn(configDir).stampOf(instructionFileAt(path, configDir)),
};
