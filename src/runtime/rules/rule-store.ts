import { resolve } from "node:path";
import { formatProblem } from "../../config/problem";
import { resolveConfig } from "../../config/resolve";
import { parseRuleFile, type RuleFile } from "../../config/rule-file";
import { LIMITS } from "../../engine/limits";
import { findConfigDir } from "../config-dir";
import { State } from "../storage/state";
import { readTextFile } from "../text-input";
import { expand } from "./extended-files";
import { type Reading, readLayers, type UnsavedFile } from "./layer-reading";
import { compile, type LoadedRules } from "./loaded-rules";
import { scriptsIn } from "./project-scripts";
import { RuleFileReader } from "./rule-file-reader";
import { recordTrust } from "./trust";
import { trustNotice } from "./trust-notice";

export type { LoadedRules };

/** Rules as they were compiled, with all that they were made from. */
interface Compiled {
  readonly loaded: LoadedRules;
  readonly inputs: readonly unknown[];
}

/** Reads the rule files on every call, so that an edit applies at once, and compiles them only when they change. */
export class RuleStore {
  private readonly reader: RuleFileReader;
  private readonly compiled = new Map<string, Compiled>();

  /** Without `state` nothing is written. */
  constructor(
    private readonly configDir: string,
    private readonly state?: State,
  ) {
    this.reader = new RuleFileReader(state);
  }

  /** The same object for as long as nothing has changed. With `unsaved`, the rules as they would be once that is saved. */
  async load(folder: string, unsaved?: UnsavedFile): Promise<LoadedRules> {
    const cwd = resolve(folder);
    const reading = await readLayers(this.reader, this.configDir, cwd, unsaved);
    if (unsaved) return compile(reading, cwd);

    const key = reading.projects.at(-1)?.root ?? cwd;
    const inputs = inputsOf(reading);
    const known = this.compiled.get(key);
    if (known && areSame(known.inputs, inputs) && (await hasSameScripts(known.loaded))) return known.loaded;

    const loaded = await compile(reading, cwd);
    this.compiled.set(key, { loaded, inputs });
    if (this.state) await this.migrateTrust(loaded);
    return loaded;
  }

  /** Trust in format 1 does not cover every rule, so it is written in the current format as soon as it is met. */
  private async migrateTrust(loaded: LoadedRules): Promise<void> {
    const projects = loaded.projects.filter(({ record }) => record?.version === 1);
    await recordTrust(this.configDir, projects).catch(() => undefined);
  }
}

/** Values that are the same, one by one, for as long as the rules are. */
function inputsOf({ own, projects, dependencies }: Reading): unknown[] {
  const layers = [own, ...projects].flatMap((each) => each.layers);
  return [
    ...layers.flatMap(({ path, folder, text, problems }) => [path, folder, text, JSON.stringify(problems)]),
    ...dependencies.flat(),
  ];
}

function areSame(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((value, i) => value === b[i]);
}

async function hasSameScripts({ projects }: LoadedRules): Promise<boolean> {
  const now = await Promise.all(
    projects.map(({ root, parts, trusted }) => scriptsIn(root, [...parts, ...trusted.parts])),
  );
  return JSON.stringify(now) === JSON.stringify(projects.map(({ scripts }) => scripts));
}

export function openUserRules(configDir = findConfigDir()): RuleStore {
  return new RuleStore(configDir, new State(configDir));
}

/** A file that the user named, with what it extends. It stands alone, and is trusted. */
export async function loadRuleFile(path: string, unsavedText?: string): Promise<LoadedRules> {
  const reader = new RuleFileReader();
  const file = parseRuleFile(path, unsavedText ?? (await readTextFile(path, LIMITS.ruleFile)));
  const { layers } = await expand([file], (each) => reader.read(each, "user"), { allowed: [] });
  return standingAlone(layers);
}

/** Rules that are in no file, and so have no folder for `extends` to start from. */
export function loadRuleText(name: string, text: string): LoadedRules {
  const file = parseRuleFile(name, text);
  const unfollowed = file.references.flatMap(
    ({ at }) =>
      file.top?.problem(at, '"extends" works only in a file. Give the path of a rule file instead.') ?? [],
  );
  return standingAlone([{ ...file, problems: [...file.problems, ...unfollowed] }]);
}

function standingAlone(files: readonly RuleFile[]): LoadedRules {
  const config = resolveConfig(files);
  return {
    ...{ config, whole: config, files, layersInForce: files, root: resolve(), isTrusted: true },
    ...{ located: [], dependencies: [], projects: [], privileged: [] },
  };
}

/** Up to `most` mistakes in the rule files, and what in them waits for trust. */
export function describeProblems(loaded: LoadedRules, most = Infinity): string[] {
  return [...loaded.config.problems.slice(0, most).map(formatProblem), trustNotice(loaded) ?? []].flat();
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
