import type { Command } from "commander";
import { claudeTranscripts } from "../../agents/claude/transcripts";
import { isError } from "../../config/problem";
import { findConfigDir } from "../../runtime/config-dir";
import { replay } from "../../runtime/replay";
import { cannotRead } from "../../runtime/text-input";
import { findTranscripts, type Transcript } from "../../runtime/transcripts/files";
import { loadRules, parseTime } from "../options";
import { describeReplay } from "../replay-text";
import { EXIT, print, showStatus } from "../terminal";

interface Options {
  readonly since?: Date;
  readonly rules?: string;
  readonly json?: boolean;
}

export function replayCommand(program: Command): void {
  program
    .command("replay")
    .description("show what the rules would have done to past replies")
    .argument("[transcripts...]", "files or folders; by default, all of Claude Code's")
    .option("--since <date>", "only replies from this time on", parseTime)
    .option("--rules <file>", "use this rule file alone")
    .option("--json", "print the report as JSON")
    .action(run);
}

async function run(paths: string[], { since, rules, json }: Options): Promise<void> {
  const { config } = await loadRules(rules, { onlyReports: true });
  const transcripts = await transcriptsIn(paths);
  const cancel = new AbortController();
  process.once("SIGINT", () => cancel.abort());
  const report = await replay(config.rules, transcripts, {
    format: claudeTranscripts,
    since,
    signal: cancel.signal,
    onProgress: (share) => showStatus(`Replaying… ${Math.floor(100 * share)}%. Ctrl+C stops and reports.`),
  });
  showStatus("");
  print(json ? JSON.stringify(report) : describeReplay(report));
  process.exitCode = report.cancelled
    ? EXIT.interrupted
    : config.problems.some(isError)
      ? EXIT.badInput
      : EXIT.ok;
}

async function transcriptsIn(paths: readonly string[]): Promise<Transcript[]> {
  if (paths.length === 0) return findTranscripts(claudeTranscripts.folder(findConfigDir())).catch(() => []);
  const found = paths.map((path) =>
    findTranscripts(path).catch((error: unknown) => Promise.reject(cannotRead(path, error))),
  );
  return (await Promise.all(found)).flat();
}
