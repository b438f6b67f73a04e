import { type Command, Option } from "commander";
import { CLAUDE_TOOL_NAMES } from "../../agents/claude/capabilities";
import { isError } from "../../config/problem";
import { CHANNELS } from "../../engine/channels";
import { rulesOn } from "../../engine/config";
import { InputError } from "../../engine/limits";
import { toReport } from "../../engine/review/report";
import { fixesAsCorrections } from "../../engine/review/verdict";
import { quote } from "../../engine/text/quote";
import { Checker } from "../../runtime/checker";
import type { LoadedRules } from "../../runtime/rules/rule-store";
import { findingLines } from "../lint/located";
import type { StrictOptions } from "../lint/strict";
import { loadRules, parseTime } from "../options";
import { EXIT, print, readInput, tell, write } from "../terminal";

interface Options extends StrictOptions {
  readonly strict?: boolean;
}

const forStrict = (flags: string, description: string): Option =>
  new Option(flags, description).implies({ strict: true });

export function checkCommand(program: Command): void {
  program
    .command("check")
    .description("print a text as it would be delivered, and its findings on stderr")
    .argument("[paths...]", "the text; standard input by default")
    .addOption(new Option("--on <channel>", "which rules to apply (default: response)").choices(CHANNELS))
    .option("--rules <file>", "use this rule file alone")
    .option("--now <iso>", "the time at which the text was written", parseTime)
    .option("--json", "print {decision, text, reason, findings}")
    .option("--strict", "for CI: list the findings in files and folders, and exit with 1 on any")
    .addOption(forStrict("--fix", "write the fixes into the files, and list what is left"))
    .addOption(forStrict("--diff <base>", "only the lines that changed since the branch left this commit"))
    .addOption(
      forStrict("--staged", "only the lines that are staged for a commit").conflicts(["diff", "fix"]),
    )
    .addOption(forStrict("--commits <range>", "the messages of these commits, such as main..HEAD"))
    .addOption(
      forStrict("--format <format>", "how to list findings (default: text)")
        .choices(["text", "github", "sarif"])
        .conflicts("json"),
    )
    .action(async (paths: string[], options: Options) => {
      process.exitCode = options.strict
        ? await (await import("../lint/strict")).checkStrictly(paths, options)
        : await checkOne(paths, options);
    });
}

async function checkOne([file, ...others]: readonly string[], options: Options): Promise<number> {
  if (others.length > 0) throw new InputError("To check more than one file, add --strict.");
  const loaded = await loadRules(options.rules);
  const code = await check(file, loaded, options);
  return loaded.config.problems.some(isError) ? EXIT.badInput : code;
}

async function check(
  file: string | undefined,
  loaded: LoadedRules,
  { on = "response", now, json }: Options,
): Promise<number> {
  const [checker, text] = [new Checker(CLAUDE_TOOL_NAMES, now), await readInput(file)];
  const rules = rulesOn(loaded.config, on);
  const verdict =
    on === "file" && file
      ? fixesAsCorrections(await checker.apply(text, file, rules, loaded))
      : await checker.check(text, on, loaded);
  for (const { id } of rules.filter(
    ({ needs, mayFind }) => needs.includes("session") && !needs.includes("disk") && mayFind?.(text),
  ))
    tell(
      `The rule ${quote(id)} needs a session, and was left out. Try it with "copydesk replay" or "copydesk test".`,
    );
  const report = toReport(verdict);
  if (json) {
    print(JSON.stringify(report));
  } else {
    const lines = findingLines(file ?? "stdin", verdict).concat(
      report.reason ? `Denied. ${report.reason}` : [],
    );
    if (lines.length > 0) tell(lines.join("\n"));
    write(report.text);
  }
  return verdict.decision === "deny" ? EXIT.denied : EXIT.ok;
}
