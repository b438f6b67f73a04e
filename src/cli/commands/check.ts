import { relative, resolve, sep } from "node:path";
import { type Command, Option } from "commander";
import { CLAUDE_TOOL_NAMES } from "../../agents/claude/capabilities";
import { isError } from "../../config/problem";
import { type Channel, CHANNELS } from "../../engine/channels";
import { rulesOn } from "../../engine/config";
import { InputError, messageOf } from "../../engine/limits";
import { coversPath } from "../../engine/review/file-change";
import { toReport } from "../../engine/review/report";
import { fixesAsCorrections, type Verdict } from "../../engine/review/verdict";
import { positionsIn } from "../../engine/text/position";
import { oneLine, quote } from "../../engine/text/quote";
import { Checker } from "../../runtime/checker";
import type { LoadedRules } from "../../runtime/rules/rule-store";
import { loadRules, parseTime } from "../options";
import { EXIT, print, readInput, tell, write } from "../terminal";

interface Options {
  readonly on?: Channel;
  readonly rules?: string;
  readonly now?: Date;
  readonly json?: boolean;
  readonly strict?: boolean;
}

export function checkCommand(program: Command): void {
  program
    .command("check")
    .description("print a text as it would be delivered, and its findings on stderr")
    .argument("[files...]", "the text; standard input by default")
    .addOption(new Option("--on <channel>", "which rules to apply (default: response)").choices(CHANNELS))
    .option("--rules <file>", "use this rule file alone")
    .option("--now <iso>", "the time at which the text was written", parseTime)
    .option("--json", "print {decision, text, reason, findings}")
    .option("--strict", "for CI: list the findings in any number of files, and exit with 1 on any")
    .action(async (files: string[], options: Options) => {
      if (files.length > 1 && !options.strict)
        throw new InputError("To check more than one file, add --strict.");
      const loaded = await loadRules(options.rules, { onlyReports: options.strict });
      const code = await (options.strict
        ? checkStrictly(files, loaded, options)
        : check(files[0], loaded, options));
      process.exitCode = loaded.config.problems.some(isError) ? EXIT.badInput : code;
    });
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
    const lines = findingLines(file, verdict).concat(report.reason ? `Denied. ${report.reason}` : []);
    if (lines.length > 0) tell(lines.join("\n"));
    write(report.text);
  }
  return verdict.decision === "deny" ? EXIT.denied : EXIT.ok;
}

/** By default a file is held to the rules on replies, and to those on files that cover its path. */
async function checkStrictly(
  files: readonly string[],
  loaded: LoadedRules,
  { on, now, json }: Options,
): Promise<number> {
  const checker = new Checker(CLAUDE_TOOL_NAMES, now);
  let code: number = EXIT.ok;
  for (const file of files.length > 0 ? files : [undefined]) {
    const path = file && relative(loaded.root, resolve(file)).replaceAll(sep, "/");
    const rules = on
      ? rulesOn(loaded.config, on)
      : loaded.config.rules.filter(
          (rule) =>
            rule.on.includes("response") || (rule.on.includes("file") && (!path || coversPath(rule, path))),
        );
    try {
      const verdict = await checker.apply(await readInput(file), path ?? "", rules, loaded);
      if (json) print(JSON.stringify({ file, ...toReport(verdict) }));
      else if (verdict.findings.length > 0) print(findingLines(file, verdict).join("\n"));
      if (verdict.findings.length > 0) code = Math.max(code, EXIT.denied);
    } catch (error) {
      tell(`copydesk: ${messageOf(error)}`);
      code = EXIT.badInput;
    }
  }
  return code;
}

function findingLines(file: string | undefined, { original, findings }: Verdict): string[] {
  const positionAt = positionsIn(original);
  return findings.map(({ start, action, message, rule }) => {
    const { line, column } = positionAt(start);
    return `${file ?? "stdin"}:${line}:${column}: ${action}: ${oneLine(`${message} [${rule}]`)}`;
  });
}
