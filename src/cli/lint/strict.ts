import { dirname, relative, resolve, sep } from "node:path";
import { CLAUDE_TOOL_NAMES } from "../../agents/claude/capabilities";
import { formatProblem, isError } from "../../config/problem";
import type { Channel } from "../../engine/channels";
import { InputError, messageOf } from "../../engine/limits";
import { toReport } from "../../engine/review/report";
import { counted } from "../../engine/text/counted";
import { quote } from "../../engine/text/quote";
import { Checker } from "../../runtime/checker";
import { FolderRules } from "../../runtime/lint/folder-rules";
import { repositoryOf } from "../../runtime/lint/folders";
import { type Linted, Linter } from "../../runtime/lint/linter";
import { findTargets, type Selection, type Target } from "../../runtime/lint/targets";
import {
  describeProblems,
  forReporting,
  type LoadedRules,
  loadRuleFile,
  openUserRules,
} from "../../runtime/rules/rule-store";
import { NO_RULE_FILE } from "../options";
import { EXIT, print, readInput, showStatus, tell } from "../terminal";
import { githubReporter } from "./github";
import { findingLines } from "./located";
import type { Reporter } from "./reporter";
import { sarifReporter } from "./sarif";

const PROGRESS_EVERY_MS = 100;

/** The options of `check --strict`. */
export interface StrictOptions extends Selection {
  readonly on?: Channel;
  readonly rules?: string;
  readonly now?: Date;
  readonly json?: boolean;
  readonly fix?: boolean;
  readonly format?: "text" | "github" | "sarif";
}

/** Lists the findings in files, folders, diffs and commit messages, and gives the exit code. */
export async function checkStrictly(paths: readonly string[], options: StrictOptions): Promise<number> {
  const run = new StrictRun(reporterFor(options), options);
  // Commit messages have no lines that changed, so the commits since the base are meant.
  const { on, diff, fix } = options;
  const selection = on === "commit" && diff !== undefined ? { commits: `${diff}..HEAD` } : options;
  const targets = findTargets(paths, selection, (error) => run.fail(error));
  if (fix && targets.some(({ kind }) => kind === "input"))
    throw new InputError('--fix needs files or folders, as in "copydesk check --fix docs".');

  const store = openUserRules();
  const load = async (folder: string): Promise<LoadedRules> => forReporting(await store.load(folder));
  const here = await (options.rules ? loadRuleFile(options.rules) : load("."));
  const byFolder = options.rules ? undefined : new FolderRules(load, here);
  run.noteRules(here);
  for (const [i, target] of targets.entries()) {
    run.showProgress(i, targets.length);
    // A commit message lies in .git, which for a worktree is another checkout's.
    const isInProject = target.kind === "file" && on !== "commit";
    await run.check(target, (isInProject ? await byFolder?.of(dirname(target.path)) : undefined) ?? here);
  }
  return run.end();
}

function reporterFor({ json, format }: StrictOptions): Reporter {
  const root = repositoryOf(resolve()) ?? resolve();
  const inRepository = (path: string): string => relative(root, path).replaceAll(sep, "/");
  if (format === "github") return githubReporter(inRepository);
  if (format === "sarif") return sarifReporter(inRepository);
  return json
    ? { checked: ({ name, verdict }) => [JSON.stringify({ file: name, ...toReport(verdict) })] }
    : { checked: ({ name = "stdin", verdict }) => findingLines(name, verdict) };
}

class StrictRun {
  private readonly linter: Linter;
  private readonly counts = { texts: 0, findings: 0, fixes: 0, fixedFiles: 0 };
  private readonly seenRules = new Set<LoadedRules>();
  private readonly told = new Set<string>();
  private hasBadInput = false;
  private shownAt = performance.now();

  constructor(
    private readonly reporter: Reporter,
    private readonly options: StrictOptions,
  ) {
    this.linter = new Linter(new Checker(CLAUDE_TOOL_NAMES, options.now), options);
  }

  async check(target: Target, loaded: LoadedRules): Promise<void> {
    this.noteRules(loaded);
    const name = nameOf(target);
    try {
      const linted = await this.lint(target, name ?? "", loaded);
      if (!linted) return;
      const { verdict, fixes } = linted;
      this.counts.texts++;
      this.counts.findings += verdict.findings.length;
      this.counts.fixes += fixes;
      if (fixes > 0) this.counts.fixedFiles++;
      this.print(
        this.reporter.checked({ name, path: target.kind === "file" ? target.path : undefined, verdict }),
      );
    } catch (error) {
      this.fail(error);
    }
  }

  /** The folders of a monorepo share layers, and each mistake in them is told once. */
  noteRules(loaded: LoadedRules): void {
    if (this.seenRules.has(loaded)) return;
    this.seenRules.add(loaded);
    const { problems } = loaded.config;
    this.hasBadInput ||= problems.some(isError);
    for (const problem of problems.filter((each) => !this.told.has(formatProblem(each))))
      this.print(this.reporter.problem?.(problem));
    for (const line of describeProblems(loaded)) this.tellOnce(line);
  }

  fail(error: unknown): void {
    this.hasBadInput = true;
    this.tellOnce(`copydesk: ${messageOf(error)}`);
    this.print(this.reporter.failure?.(messageOf(error)));
  }

  showProgress(done: number, total: number): void {
    if (performance.now() - this.shownAt < PROGRESS_EVERY_MS) return;
    this.shownAt = performance.now();
    showStatus(`Checking ${done + 1} of ${total}…`);
  }

  end(): number {
    const { texts, findings, fixes, fixedFiles } = this.counts;
    showStatus("");
    this.print(this.reporter.end?.());
    if ([...this.seenRules].every(({ files }) => files.length === 0)) tell(NO_RULE_FILE);
    else if (texts === 0 && !this.hasBadInput) tell("There was nothing to check.");
    if (fixes > 0) tell(`Made ${counted(fixes, "fix", "fixes")} in ${counted(fixedFiles, "file")}.`);
    if (process.stderr.isTTY && texts > 1) tell(`${counted(findings, "finding")} in the ${texts} checked.`);
    return this.hasBadInput ? EXIT.badInput : findings > 0 ? EXIT.denied : EXIT.ok;
  }

  private async lint(target: Target, name: string, loaded: LoadedRules): Promise<Linted | undefined> {
    if (target.kind === "input") return this.linter.lintInput(await readInput(undefined), loaded);
    if (target.kind === "commit") return this.linter.lintMessage(target.message, loaded);
    if (target.named === undefined)
      for (const { id } of loaded.config.rules.filter(({ kind }) => kind === "judge"))
        this.tellOnce(`The rule ${quote(id)} calls a model, so it applies only to files that you name.`);
    return this.linter.lintFile(target, name, loaded);
  }

  private print(lines: readonly string[] = []): void {
    if (lines.length === 0) return;
    showStatus("");
    print(lines.join("\n"));
  }

  private tellOnce(line: string): void {
    if (this.told.has(line)) return;
    this.told.add(line);
    showStatus("");
    tell(line);
  }
}

function nameOf(target: Target): string | undefined {
  if (target.kind === "input") return undefined;
  return target.kind === "commit" ? `commit ${target.hash}` : (target.named ?? relative("", target.path));
}
