import { type Command, InvalidArgumentError, Option } from "commander";
import { type Report, toReport } from "../../core/review/report";
import { review } from "../../core/review/review";
import { rulesOn } from "../../core/rules/config";
import { formatProblem, isError } from "../../core/rules/problem";
import { type Channel, CHANNELS } from "../../core/rules/schema";
import { positionsIn } from "../../core/text/position";
import { oneLine } from "../../core/text/quote";
import { deadline } from "../../host/deadline";
import { loadRuleFile, openUserRules, trustNotice } from "../../host/rule-store";
import { EXIT, print, readInput, tell } from "../terminal";

interface Options {
  readonly on: Channel;
  readonly rules?: string;
  readonly json?: boolean;
}

export function checkCommand(program: Command): void {
  program
    .command("check")
    .description("print a text as it would be delivered, and its findings on stderr")
    .argument("[file]", "the text; standard input by default")
    .addOption(new Option("--on <channel>", "which rules to apply").choices(CHANNELS).default("response"))
    .option("--rules <file>", "use this rule file alone")
    .option("--now <iso>", "the time at which the text was written", parseTime)
    .option("--json", "print {decision, text, reason, findings}")
    .action(check);
}

function parseTime(value: string): Date {
  if (/^\d{4}-\d\d-\d\d/.test(value) && !Number.isNaN(Date.parse(value))) return new Date(value);
  throw new InvalidArgumentError("Write a time such as 2026-03-10T12:00:00Z.");
}

async function check(file: string | undefined, { on, rules, json }: Options): Promise<void> {
  const loaded = await (rules ? loadRuleFile(rules) : openUserRules().load("."));
  const text = await readInput(file);
  const report = toReport(review(text, rulesOn(loaded.config, on), deadline));

  if (loaded.files.length === 0) tell('There is no rule file. "copydesk init" writes one.');
  for (const line of [...loaded.config.problems.map(formatProblem), trustNotice(loaded) ?? []].flat())
    tell(line);
  if (json) print(JSON.stringify(report));
  else printReport(report, file ?? "stdin", text);
  process.exitCode = loaded.config.problems.some(isError)
    ? EXIT.badInput
    : report.decision === "deny"
      ? EXIT.denied
      : EXIT.ok;
}

function printReport({ findings, reason, text }: Report, name: string, input: string): void {
  const positionAt = positionsIn(input);
  const lines = findings.map(({ start, action, message, rule }) => {
    const { line, column } = positionAt(start);
    return `${name}:${line}:${column}: ${action}: ${message} [${oneLine(rule)}]`;
  });
  if (reason) lines.push(`Denied. ${reason}`);
  if (lines.length > 0) tell(lines.join("\n"));
  process.stdout.write(text);
}
