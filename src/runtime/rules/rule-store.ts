import { resolve } from "node:path";
import { formatProblem } from "../../config/problem";
import { resolveConfig, type ResolvedConfig } from "../../config/resolve";
import { parseRuleFile, type RuleFile } from "../../config/rule-file";
import { type Privileged, privilegedParts, selectParts, withUntrustedGates } from "../../config/trust";
import type { Config } from "../../engine/config";
import { LIMITS } from "../../engine/limits";
import { findConfigDir } from "../config-dir";
import { nodeFiles } from "../node-files";
import { locateRuleFiles, type Project } from "../protocol/rule-search";
import { State } from "../storage/state";
import { readTextFile } from "../text-input";
import { type ReadRuleFile, RuleFileReader } from "./rule-file-reader";
import { hasTrustedScripts, type ProjectRules, readTrust, type Trust } from "./trust";

const MOST_PARTS_NAMED = 10;

/** The rules in force in a folder, and where they come from. */
export interface LoadedRules {
  readonly config: ResolvedConfig;
  /** The config if all were trusted, for what only reports. */
  readonly whole: ResolvedConfig;
  /** Every config that these files can come to. Trust can come and go while they stay as they are. */
  readonly eitherWay: readonly Config[];
  /** The files that were found, in the order of their layers. */
  readonly files: readonly ReadRuleFile[];
  readonly project?: Project;
  /** Where handlers run: the project's root, or else the folder that was asked about. */
  readonly root: string;
  /** What in the project needs trust, and whether it has it. */
  readonly privileged: readonly Privileged[];
  readonly isTrusted: boolean;
  /** An earlier version of the project's files was trusted, and applies meanwhile. */
  readonly keepsTrustedVersion?: boolean;
}

/** The project's files as they were last trusted. */
interface TrustedVersion {
  readonly trust: Trust;
  readonly layers: readonly RuleFile[];
  readonly parts: readonly Privileged[];
  /** Those of the parts whose scripts have not changed since. */
  readonly runnable: readonly Privileged[];
}

/** Reads the rule files on every call, so that an edit applies at once, and compiles them only when they change. */
export class RuleStore {
  private readonly reader: RuleFileReader;
  private readonly resolved = new Map<
    string,
    { readonly loaded: LoadedRules; readonly version: TrustedVersion }
  >();

  /** Without `state` nothing is written. */
  constructor(
    private readonly configDir: string,
    private readonly state?: State,
  ) {
    this.reader = new RuleFileReader(state);
  }

  async load(cwd: string): Promise<LoadedRules> {
    const { user, project } = await locateRuleFiles(nodeFiles, this.configDir, resolve(cwd));
    const own = user ? [await this.reader.read(user, "user")] : [];
    const shared = await Promise.all((project?.files ?? []).map((path) => this.reader.read(path, "project")));
    const files = [...own, ...shared];
    const root = project?.root ?? resolve(cwd);
    const key = [root, ...files.map(({ path }) => path)].join("\n");

    const previous = this.resolved.get(key);
    const cached = previous?.loaded.files.every((file, i) => file === files[i]) ? previous : undefined;
    const privileged = cached?.loaded.privileged ?? (project ? privilegedParts(own, shared) : []);
    const trust = project
      ? await readTrust(this.configDir, { project, privileged, files: shared }, this.state !== undefined)
      : NO_PROJECT;
    const known =
      cached && JSON.stringify(cached.version.trust) === JSON.stringify(trust) ? cached : undefined;

    const layers =
      known?.version.layers ??
      trust.files.map((text) => parseRuleFile("the trusted version", text, "project"));
    const parts = known?.version.parts ?? (trust.isCurrent ? [] : privilegedParts(own, layers));
    const canRun = await Promise.all(parts.map((part) => hasTrustedScripts(root, part, trust)));
    const version = { trust, layers, parts, runnable: parts.filter((_, i) => canRun[i]) };
    if (known && parts.every((part, i) => known.version.runnable.includes(part) === canRun[i]))
      return known.loaded;

    const loaded = {
      ...configsOf(own, shared, privileged, version),
      files,
      project,
      root,
      privileged,
      isTrusted: trust.isCurrent,
    };
    this.resolved.set(key, { loaded, version });
    return loaded;
  }
}

const NO_PROJECT: Trust = { isCurrent: true, files: [], scripts: {} };

/** While a change waits for trust, the version that was trusted applies, beside what needs no trust in the new one. */
function configsOf(
  own: readonly RuleFile[],
  shared: readonly RuleFile[],
  privileged: readonly Privileged[],
  { trust, layers, parts, runnable }: TrustedVersion,
): Pick<LoadedRules, "config" | "whole" | "eitherWay" | "keepsTrustedVersion"> {
  const whole = resolveConfig([...own, ...shared]);
  const harmless = selectParts(shared, [...privileged, ...parts], "without");
  const waitingWith = (kept: readonly Privileged[]): ResolvedConfig =>
    resolveConfig([...own, ...(kept.length > 0 ? selectParts(layers, kept, "only") : []), ...harmless]);
  const waiting = privileged.length > 0 ? waitingWith(runnable) : whole;
  const inForce = trust.isCurrent ? whole : { ...waiting, problems: whole.problems };
  return {
    whole,
    config: withUntrustedGates(inForce, harmless, layers),
    eitherWay: [
      ...new Set([whole, waiting, ...(runnable.length < parts.length ? [waitingWith(parts)] : [])]),
    ],
    keepsTrustedVersion: runnable.length > 0,
  };
}

export function openUserRules(configDir = findConfigDir()): RuleStore {
  return new RuleStore(configDir, new State(configDir));
}

/** A file that the user named. It stands alone, and is trusted. */
export async function loadRuleFile(path: string): Promise<LoadedRules> {
  return loadRuleText(path, await readTextFile(path, LIMITS.ruleFile));
}

export function loadRuleText(name: string, text: string): LoadedRules {
  const files = [parseRuleFile(name, text)];
  const config = resolveConfig(files);
  return {
    config,
    whole: config,
    eitherWay: [config],
    files,
    root: resolve(),
    privileged: [],
    isTrusted: true,
  };
}

/** Up to `most` mistakes in the rule files, and what in them waits for trust. */
export function describeProblems(loaded: LoadedRules, most = Infinity): string[] {
  return [...loaded.config.problems.slice(0, most).map(formatProblem), trustNotice(loaded) ?? []].flat();
}

export function trustNotice({
  isTrusted,
  privileged,
  project,
  keepsTrustedVersion,
}: LoadedRules): string | undefined {
  if (isTrusted || !project) return undefined;
  const named = privileged.slice(0, MOST_PARTS_NAMED).map(({ label }) => label);
  const more = privileged.length > named.length ? `, and ${privileged.length - named.length} more` : "";
  const meanwhile = keepsTrustedVersion
    ? " Until then, the version that you trusted applies, apart from what runs a changed script."
    : "";
  return `Waiting for your trust in ${project.root}: ${named.join(", ")}${more}. Read its rule files, then run "copydesk trust" there.${meanwhile}`;
}

/** For a command that only reports, such as `check --strict`: the project's rules apply without trust, but it runs nothing and asks no model. */
export function forReporting(loaded: LoadedRules): LoadedRules {
  const { config, whole, isTrusted } = loaded;
  if (isTrusted) return loaded;
  const rules = [
    ...whole.rules.filter(({ kind }) => kind !== "judge"),
    ...config.rules.filter(({ kind }) => kind === "judge"),
  ];
  const waiting = whole.rules.filter(({ kind }) => kind === "judge").map(({ id }) => id);
  const privileged = loaded.privileged.filter(
    ({ entry }) => entry?.list === "rules" && waiting.includes(entry.id),
  );
  return { ...loaded, config: { ...config, rules }, privileged, isTrusted: privileged.length === 0 };
}

/** The project's part of the rules, for giving trust. */
export function projectRulesOf({ project, files, privileged }: LoadedRules): ProjectRules | undefined {
  return project && { project, privileged, files: files.filter(({ origin }) => origin === "project") };
}
