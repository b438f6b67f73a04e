import { addSampleRule, findDemonstration, turnOnPromptBoxHelp } from "./first-run";

/** The worker's side of the walkthrough. */
export const windowCalls = { addSampleRule, findDemonstration, turnOnPromptBoxHelp };
