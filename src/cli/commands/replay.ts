import { resolve } from "node:path";
import { type Command, Option } from "commander";
import { ADAPTERS } from "../../agents";
import { isError } from "../../config/problem";
import { findConfigDir } from "../../runtime/config-dir";
import { replay } from "../../runtime/replay/replay";
import { findCorrections } from "../../runtime/replay/corrections";
import { withTranscripts } from "../../runtime/replay/history";
import { loadRules, parseTime } from "../options";
import { describeReplay } from "../replay-text";
import { EXIT, print, showStatus } from "../terminal";

interface Options {
  readonly since?: Date;
  readonly agent?: string;
  readonly project?: boolean;
  readonly rules?: string;
  readonly json?: boolean;
}

export function replayCommand(program: Command): void {
  const agents = withTranscripts(ADAPTERS).map(({ name }) => name);
  program
    .command("replay")
    .description("show how often each rule and gate was broken in past sessions")
    .argument("[transcripts...]", "files or folders; by default, those of every agent")
    .option("--since <date>", "only what happened from this time on", parseTime)
    .addOption(new Option("--agent <name>", "only this agent's sessions").choices(agents))
    .option("--project", "only the sessions of the project that you are in")
    .option("--rules <file>", "use this rule file alone")
    .option("--json", "print the report as JSON")
    .action(run);
}

async function run(paths: string[], { since, agent, project, rules, json }: Options): Promise<void> {
  const { config, root } = await loadRules(rules, { onlyReports: true });
  const cancel = new AbortController();
  process.once("SIGINT", () => cancel.abort());
  const history = {
    adapters: ADAPTERS.filter(({ name }) => name === (agent ?? name)),
    configDir: findConfigDir(),
    paths,
    folder: project ? resolve(root) : undefined,
    since,
    signal: cancel.signal,
  };
  const showing = (work: string) => (share: number) =>
    showStatus(`${work}… ${Math.floor(100 * share)}%. Ctrl+C stops and reports.`);
  const report = await replay(config, { ...history, onProgress: showing("Replaying") });
  const corrections = await findCorrections(config, {
    ...history,
    onProgress: showing("Reading your prompts"),
  });
  showStatus("");
  print(json ? JSON.stringify({ ...report, corrections }) : describeReplay(report, corrections));
  process.exitCode = cancel.signal.aborted
    ? EXIT.interrupted
    : config.problems.some(isError)
      ? EXIT.badInput
      : EXIT.ok;
}
