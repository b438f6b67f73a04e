import type { DoctorTarget, Installer, Obstacle } from "../../agents/adapter";
import { formatProblem, isError } from "../../config/problem";
import { installedRelease } from "../install/installed-copy";
import { installedRoutes } from "../install/lifecycle";
import { changedInstructions } from "../instructions/changes";
import { isOlderRelease } from "../protocol/hosts";
import { RELEASE } from "../protocol/versions";
import { liveEntries, type LiveEntry } from "../rules/live-entries";
import { type ProjectsBelow, projectsBelow } from "../rules/projects-below";
import { type LoadedRules, RuleStore } from "../rules/rule-store";
import { trustNotice } from "../rules/trust-notice";
import { Firings } from "../storage/firings";
import { type JudgeCost, judgeCosts } from "../storage/judge-costs";
import { State } from "../storage/state";
import { MISSING_RUNTIME, RUN_DOCTOR_FIX } from "./obstacles";
import { runtimeFault } from "./trial-run";

/** The code of a problem that stops nothing from working. */
export const RULE_WARNING = "rule-warning";

/** What `doctor --json` prints. These names are public. */
export interface Diagnosis {
  readonly configDir: string;
  /** The rule files in force, in the order of their layers. */
  readonly ruleFiles: readonly string[];
  /** Folders below this one, whose rule files do not apply here. */
  readonly projectsBelow: ProjectsBelow;
  /** What is installed for this folder. */
  readonly routes: readonly string[];
  /** The route that the real client was seen to use. */
  readonly live: string | null;
  /** The client's version, if it was needed and found. */
  readonly client: string | null;
  /** What was tried and seen, as lines for a person. */
  readonly summary: readonly string[];
  /** What could not be tried. */
  readonly untested: readonly string[];
  readonly rules: readonly LiveEntry[];
  /** The reach of the same entries in each further agent that is connected. */
  readonly otherAgents: readonly { readonly agent: string; readonly rules: readonly LiveEntry[] }[];
  readonly judges: readonly JudgeCost[];
  readonly problems: readonly Obstacle[];
}

export async function diagnose(target: DoctorTarget, installers: readonly Installer[]): Promise<Diagnosis> {
  const { configDir, folder } = target;
  const loaded = await new RuleStore(configDir).load(folder);
  const routes = await installedRoutes(installers, configDir, folder);
  const installation =
    routes.length > 0
      ? await installedCopyProblems(configDir)
      : [{ code: "not-connected", message: 'Nothing is connected. Run "copydesk connect".' }];
  const canRun = installation.every(({ code }) => code !== MISSING_RUNTIME.code);
  const agents = await Promise.all(
    installers.map((installer) => installer.diagnose(target, loaded.config, canRun)),
  );

  const [first] = agents;
  const [route, ...otherRoutes] = agents.flatMap(({ capabilities }) => capabilities ?? []);
  const firings = await new Firings(new State(configDir)).read();
  return {
    configDir,
    ruleFiles: loaded.files.map(({ path }) => path),
    projectsBelow: await projectsBelow(folder, configDir),
    routes,
    live: first?.live ?? null,
    client: first?.version ?? null,
    summary: agents.flatMap(({ summary }) => summary ?? []),
    untested: agents.flatMap(({ untested }) => untested ?? []),
    rules: liveEntries(loaded, route, firings),
    otherAgents: otherRoutes.map((each) => ({
      agent: each.label,
      rules: liveEntries(loaded, each, firings),
    })),
    judges: await judgeCosts(new State(configDir)),
    problems: [
      ...installation,
      ...agents.flatMap(({ problems }) => problems),
      ...ruleProblems(loaded),
      ...(await instructionWarnings(loaded)),
    ],
  };
}

async function installedCopyProblems(configDir: string): Promise<Obstacle[]> {
  const release = await installedRelease(configDir);
  if (release === undefined) return [MISSING_RUNTIME];
  const problems: Obstacle[] = [];
  const fault = await runtimeFault(configDir);
  if (fault)
    problems.push({
      ...MISSING_RUNTIME,
      message: `The installed copy of Copydesk does not run: ${fault}. ${RUN_DOCTOR_FIX}`,
    });
  if (isOlderRelease(release, RELEASE))
    problems.push({
      code: "old-runtime",
      message: `The installed copy is Copydesk ${release}, and this is ${RELEASE}. ${RUN_DOCTOR_FIX}`,
    });
  return problems;
}

/** Imported rules whose instruction has changed. Those of an extended file are its author's to update. */
async function instructionWarnings({ files }: LoadedRules): Promise<Obstacle[]> {
  const own = files.filter(({ extendedAs }) => !extendedAs);
  const changed = await Promise.all(own.map(({ path, text = "" }) => changedInstructions(path, text)));
  return changed.flat().map(({ message }) => ({ code: RULE_WARNING, message }));
}

function ruleProblems(loaded: LoadedRules): Obstacle[] {
  if (loaded.files.length === 0)
    return [{ code: "no-rules", message: 'There is no rule file. "copydesk init" writes one.' }];
  const mistakes = loaded.config.problems.map((problem) => ({
    code: isError(problem) || problem.disablesRule ? "bad-rule" : RULE_WARNING,
    message: formatProblem(problem),
  }));
  const waiting = trustNotice(loaded);
  return waiting ? [...mistakes, { code: "untrusted", message: waiting }] : mistakes;
}
