import { type Command, InvalidArgumentError } from "commander";
import { lightFormat } from "date-fns/lightFormat";
import type { AuditEntry } from "../../engine/review/audit-entry";
import { oneLine } from "../../engine/text/quote";
import { findConfigDir } from "../../runtime/config-dir";
import { AuditLog } from "../../runtime/storage/audit-log";
import { parseTime } from "../options";
import { print, tell } from "../terminal";

interface Options {
  readonly since?: Date;
  readonly rule?: string;
  readonly limit?: number;
  readonly json?: boolean;
}

export function logCommand(program: Command): void {
  program
    .command("log")
    .description("show what was changed, by which rule, and when")
    .option("--since <date>", "only from this time on", parseTime)
    .option("--rule <id>", "only entries with a finding of this rule")
    .option("-n, --limit <count>", "only the newest entries", parseCount)
    .option("--json", "print each entry as a line of JSON")
    .action(log);
}

function parseCount(value: string): number {
  if (/^[1-9]\d*$/.test(value)) return Number(value);
  throw new InvalidArgumentError("Write a whole number from 1 up.");
}

async function log({ since, rule, limit = Infinity, json }: Options): Promise<void> {
  const entries = (await new AuditLog(findConfigDir()).read())
    .filter(
      ({ time, findings }) =>
        (!since || new Date(time) >= since) && (!rule || findings.some((each) => each.rule === rule)),
    )
    .slice(-limit);
  if (entries.length === 0) tell("The log has no such entries.");
  else print(entries.map((entry) => (json ? JSON.stringify(entry) : describe(entry))).join("\n"));
}

function describe({ time, channel, decision, cwd, findings, subject, before, after }: AuditEntry): string {
  const details = [
    ...findings.map(({ rule, action, message }) => `${action}: ${message} [${rule}]`),
    ...Object.entries({ call: subject, before, after }).flatMap(([name, text]) =>
      text === undefined ? [] : `${name}: ${text}`,
    ),
  ];
  const heading = `${lightFormat(time, "yyyy-MM-dd HH:mm:ss")} ${channel} ${decision} in ${cwd}`;
  return [oneLine(heading), ...details.map((line) => `  ${oneLine(line)}`)].join("\n");
}
