import { resolve } from "node:path";
import { ADAPTERS } from "../agents";
import { CLAUDE_TOOL_NAMES } from "../agents/claude/capabilities";
import { sessionKeysIn } from "../agents/hook-json/caller";
import { estimateTokens, familyOf } from "../assist/tokens";
import { toReport } from "../engine/review/report";
import { Checker } from "../runtime/checker";
import { findConfigDir } from "../runtime/config-dir";
import { RequestHandler } from "../runtime/request-handler";
import { type LoadedRules, loadRuleFile, loadRuleText, openUserRules } from "../runtime/rules/rule-store";

// The types here are the package's public ones. They import nothing, so that they can ship as one file.

/** Which rules to apply. */
export interface CopydeskOptions {
  /** A rule file's path, or its contents as an object. By default, the user's and the project's files apply. */
  readonly rules?: string | object;
  /** Where the search for a project starts. By default, the working directory. */
  readonly cwd?: string;
  /** Claude Code's configuration folder. By default, `CLAUDE_CONFIG_DIR`, else `~/.claude`. */
  readonly configDir?: string;
}

/** A kind of text that rules apply to. */
export type Channel = "response" | "display" | "outbound" | "prompt" | "tool-output" | "file" | "commit";

/** A place where a text breaks a rule. */
export interface Finding {
  readonly rule: string;
  /** UTF-16 offsets into the text that was checked. */
  readonly start: number;
  readonly end: number;
  readonly message: string;
  readonly action: "fix" | "redraft" | "block" | "warn";
}

/** What became of a text. */
export interface CheckResult {
  readonly decision: "allow" | "modify" | "deny";
  /** The text as delivered, which is empty when it is denied. */
  readonly text: string;
  readonly reason: string | null;
  readonly findings: readonly Finding[];
}

/** A mistake in a rule file. */
export interface RuleProblem {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly severity: "error" | "warning";
  readonly message: string;
}

/** An event as `copydesk hook` takes it. */
export interface HookEvent {
  readonly hook_event_name: string;
  readonly session_id?: string | null;
  readonly cwd?: string;
  readonly [key: string]: unknown;
}

/** What was released before the denial stands. */
export class DeniedError extends Error {
  readonly result: CheckResult;

  constructor(result: CheckResult) {
    super(result.reason ?? "");
    this.name = "DeniedError";
    this.result = result;
  }
}

/** One set of rules, ready to be applied. */
export interface Copydesk {
  /** Gives what `copydesk check --json` prints. */
  check(text: string, options?: { readonly on?: Channel }): Promise<CheckResult>;
  /** Gives each part of a streamed text once it has passed. If the text is denied, it throws a `DeniedError`. */
  filter(
    chunks: AsyncIterable<string> | Iterable<string>,
    options?: { readonly on?: Channel },
  ): AsyncGenerator<string, void>;
  /** Gives what `copydesk hook` prints, or `{}`. Like that command, it keeps state and a log in the config folder. */
  answer(event: HookEvent): Promise<Record<string, unknown>>;
  /** Mistakes in the rule files. The rules without one still apply. */
  problems(): Promise<readonly RuleProblem[]>;
  /** An estimate, for the current model family unless a model is named. */
  tokens(text: string, options?: { readonly model?: string }): Promise<number>;
}

export function createCopydesk(options: CopydeskOptions = {}): Copydesk {
  const load = ruleLoader(options);
  const { configDir = findConfigDir() } = options;
  const handler = new RequestHandler({
    configDir,
    adapters: ADAPTERS,
    rules: options.rules ? { load } : undefined,
  });
  const checker = new Checker(CLAUDE_TOOL_NAMES, undefined, resolve(options.cwd ?? "."));
  return {
    check: async (text, { on = "response" } = {}) => toReport(await checker.check(text, on, await load())),
    async *filter(chunks, { on = "response" } = {}) {
      const verdict = yield* checker.filter(chunks, on, await load());
      if (verdict.decision === "deny") throw new DeniedError(toReport(verdict));
    },
    async answer(event) {
      const cwd = resolve(event.cwd ?? options.cwd ?? ".");
      const caller = { ...sessionKeysIn(event), cwd, env: process.env };
      const response = await handler.handle({ endpoint: "hook", caller, body: event });
      const answer = response && "answer" in response ? response.answer : {};
      // Without the keys that are undefined.
      return JSON.parse(JSON.stringify(answer)) as Record<string, unknown>;
    },
    problems: async () => (await load()).config.problems,
    tokens: async (text, { model = "current" } = {}) => estimateTokens(text, familyOf(model)),
  };
}

function ruleLoader({ rules, cwd = ".", configDir }: CopydeskOptions): () => Promise<LoadedRules> {
  if (typeof rules === "string") return () => loadRuleFile(rules);
  if (rules) {
    const loaded = loadRuleText("rules", JSON.stringify(rules, null, 2));
    return () => Promise.resolve(loaded);
  }
  const store = openUserRules(configDir);
  return () => store.load(cwd);
}
