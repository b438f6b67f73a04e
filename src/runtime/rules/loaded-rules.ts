import { layersWhileWaiting, untrustedGates, withoutLooseEntries } from "../../config/project-layers";
import { resolveConfig, type ResolvedConfig } from "../../config/resolve";
import type { RuleFile } from "../../config/rule-file";
import { type Privileged, runsSomething } from "../../config/trust";
import type { Config } from "../../engine/config";
import type { Project } from "../protocol/rule-search";
import type { Reading } from "./layer-reading";
import type { ReadRuleFile } from "./rule-file-reader";
import { type ProjectTrust, trustOf } from "./trust";

/** The rules in force in a folder, and where they come from. */
export interface LoadedRules extends Pick<Reading, "located" | "dependencies"> {
  readonly config: ResolvedConfig;
  /** The config if all were trusted, for what only reports. */
  readonly whole: ResolvedConfig;
  /** Every layer in order, with the files that are extended. */
  readonly files: readonly ReadRuleFile[];
  /** The layers that `config` is made from. While a change waits, they include the trusted version. */
  readonly layersInForce: readonly RuleFile[];
  /** From the repository's root down to the nearest. */
  readonly projects: readonly ProjectTrust[];
  /** The nearest project. */
  readonly project?: Project;
  /** Where handlers run: the nearest project's root, or else the folder that was asked about. */
  readonly root: string;
  /** What needs trust in the projects that wait for it, or in all of them if none does. */
  readonly privileged: readonly Privileged[];
  readonly isTrusted: boolean;
}

/** Applies trust to what was read, and compiles the rules. */
export async function compile(
  { own, projects: read, located, dependencies }: Reading,
  cwd: string,
): Promise<LoadedRules> {
  const projects: ProjectTrust[] = [];
  for (const project of read) {
    const outer = projects.flatMap(({ layers, isTrusted, trusted }) =>
      isTrusted ? layers : [...trusted.layers, ...layers],
    );
    projects.push(await trustOf(project, own.layers, outer));
  }

  const nearest = projects.at(-1);
  const whole = resolveConfig(stackOf(own.layers, projects, ({ layers }) => layers));
  const waiting = projects.filter(({ isTrusted }) => !isTrusted);
  const layersInForce = stackOf(own.layers, projects, (project) =>
    project.isTrusted ? project.layers : layersWhileWaiting(project, project.trusted, project.stopped),
  );
  const inForce =
    waiting.length === 0 ? whole : { ...resolveConfig(layersInForce), problems: whole.problems };
  const untrusted = new Set(projects.flatMap((project) => untrustedGates(project, project.trusted)));
  const nudges = inForce.nudges.map((nudge) =>
    nudge.origin === "project" && untrusted.has(nudge.id) ? { ...nudge, isUntrusted: true } : nudge,
  );
  return {
    ...{ whole, layersInForce, located, dependencies, projects },
    config: { ...inForce, nudges },
    files: [own, ...projects].flatMap(({ layers }) => layers),
    project: nearest,
    root: nearest?.root ?? cwd,
    privileged: (waiting.length > 0 ? waiting : projects).flatMap(({ parts, unread }) => [
      ...unread,
      ...parts,
    ]),
    isTrusted: waiting.length === 0,
  };
}

/** Every config that these files and records of trust can come to. A script can change while they stay as they are. */
export function possibleConfigs({ config, whole, files, projects }: LoadedRules): Config[] {
  if (projects.every(({ scripts }) => Object.keys(scripts).length === 0)) return [config];
  const own = files.filter(({ origin }) => origin === "user");
  const configWith = (stops: boolean): Config =>
    resolveConfig(
      stackOf(own, projects, (project) => {
        const trusted = project.isTrusted ? project : project.trusted;
        return layersWhileWaiting(project, trusted, stops ? trusted.parts.filter(runsSomething) : []);
      }),
    );
  return [config, whole, configWith(false), configWith(true)];
}

function stackOf(
  own: readonly RuleFile[],
  projects: readonly ProjectTrust[],
  layersOf: (project: ProjectTrust) => readonly RuleFile[],
): RuleFile[] {
  const ofProjects = projects.reduceRight<readonly RuleFile[]>((inner, project) => {
    const layers = layersOf(project);
    return inner.length === 0
      ? layers
      : [...withoutLooseEntries(layers, project, project.trusted, inner), ...inner];
  }, []);
  return [...own, ...ofProjects];
}
