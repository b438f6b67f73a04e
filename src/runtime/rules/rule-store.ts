import { normalize, resolve } from "node:path";
import { formatProblem } from "../../config/problem";
import { resolveConfig, type ResolvedConfig } from "../../config/resolve";
import { parseRuleFile, type RuleFile, unreadableRuleFile } from "../../config/rule-file";
import { type Privileged, splitByTrust } from "../../config/trust";
import type { Config } from "../../engine/config";
import { LIMITS, messageOf } from "../../engine/limits";
import { findConfigDir } from "../config-dir";
import { nodeFiles } from "../node-files";
import { locateRuleFiles, type Project } from "../protocol/rule-search";
import { State } from "../storage/state";
import { readTextFile } from "../text-input";
import { isTrusted } from "./trust";

/** The rules in force in a folder, and where they come from. */
export interface LoadedRules {
  readonly config: ResolvedConfig;
  /** The config with trust and without it. Trust can come and go while the rule files stay as they are. */
  readonly eitherWay: readonly Config[];
  /** The files that were found, in the order of their layers. */
  readonly files: readonly RuleFile[];
  readonly project?: Project;
  /** Where handlers run: the project's root, or else the folder that was asked about. */
  readonly root: string;
  /** What in the project needs trust, and whether it has it. */
  readonly privileged: readonly Privileged[];
  readonly isTrusted: boolean;
}

/** Reads the rule files on every call, so that an edit applies at once, and compiles them only when they change. */
export class RuleStore {
  private readonly parsed = new Map<string, { readonly text: string; readonly file: RuleFile }>();
  private readonly resolved = new Map<string, LoadedRules>();

  /** Without `state` nothing is written, and a file that stops parsing has no last good rules. */
  constructor(
    private readonly configDir: string,
    private readonly state?: State,
  ) {}

  async load(cwd: string): Promise<LoadedRules> {
    const { user, project } = await locateRuleFiles(nodeFiles, this.configDir, resolve(cwd));
    const own = user ? [await this.read(user)] : [];
    const shared = await Promise.all((project?.files ?? []).map((path) => this.read(path)));
    const files = [...own, ...shared];
    const root = project?.root ?? resolve(cwd);
    const key = [root, ...files.map(({ path }) => path)].join("\n");

    const previous = this.resolved.get(key);
    const cached = previous?.files.every((file, i) => file === files[i]) ? previous : undefined;
    const privileged = cached?.privileged ?? (project ? splitByTrust(own, shared).privileged : []);
    const trusted =
      !project || privileged.length === 0 || (await isTrusted(this.configDir, project, privileged));
    if (cached?.isTrusted === trusted) return cached;

    const whole = resolveConfig(files);
    const untrusted =
      privileged.length > 0 ? resolveConfig([...own, ...splitByTrust(own, shared).harmless]) : whole;
    const loaded = {
      config: { ...(trusted ? whole : untrusted), problems: whole.problems },
      eitherWay: [...new Set([whole, untrusted])],
      files,
      project,
      root,
      privileged,
      isTrusted: trusted,
    };
    this.resolved.set(key, loaded);
    return loaded;
  }

  private async read(location: string): Promise<RuleFile> {
    const path = normalize(location);
    let text: string;
    try {
      text = await readTextFile(path, LIMITS.ruleFile);
    } catch (error) {
      return this.withLastGood(unreadableRuleFile(path, messageOf(error)));
    }
    const cached = this.parsed.get(path);
    if (cached?.text === text) return cached.file;

    const current = parseRuleFile(path, text);
    if (current.parses && (await this.state?.get("last-good", path)) !== text)
      await this.state?.set("last-good", path, text);
    const file = current.parses ? current : await this.withLastGood(current);
    this.parsed.set(path, { text, file });
    return file;
  }

  private async withLastGood(broken: RuleFile): Promise<RuleFile> {
    const text = await this.state?.get("last-good", broken.path);
    if (text === undefined) return broken;
    const problems = broken.problems.map((problem) => ({
      ...problem,
      message: `${problem.message} Until then, the file's last good rules apply.`,
    }));
    return { ...parseRuleFile(broken.path, text), parses: false, problems };
  }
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
  return { config, eitherWay: [config], files, root: resolve(), privileged: [], isTrusted: true };
}

/** Up to `most` mistakes in the rule files, and what in them waits for trust. */
export function describeProblems(loaded: LoadedRules, most = Infinity): string[] {
  return [...loaded.config.problems.slice(0, most).map(formatProblem), trustNotice(loaded) ?? []].flat();
}

export function trustNotice({ isTrusted: trusted, privileged, project }: LoadedRules): string | undefined {
  if (trusted || !project) return undefined;
  const waiting = privileged.map(({ label }) => label).join(", ");
  return `Waiting for your trust in ${project.root}: ${waiting}. Read its rule files, then run "copydesk trust" there.`;
}
