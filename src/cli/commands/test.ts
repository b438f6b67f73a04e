import type { Command } from "commander";
import { CLAUDE_TOOL_NAMES } from "../../agents/claude/capabilities";
import { isError } from "../../config/problem";
import { gradeExample } from "../../engine/review/examples";
import { oneLine } from "../../engine/text/quote";
import { Checker } from "../../runtime/checker";
import { loadRules, parseTime } from "../options";
import { EXIT, print } from "../terminal";

export function testCommand(program: Command): void {
  program
    .command("test")
    .description("run each rule on its examples")
    .option("--rules <file>", "use this rule file alone")
    .option("--now <iso>", "the time at which the examples were written", parseTime)
    .action(test);
}

async function test({ rules, now }: { rules?: string; now?: Date }): Promise<void> {
  const loaded = await loadRules(rules, { onlyReports: true });
  const checker = new Checker(CLAUDE_TOOL_NAMES, now);
  let [passed, failed] = [0, 0];
  for (const rule of loaded.config.rules) {
    for (const example of rule.examples ?? []) {
      const { input, output, decision } = example;
      const { passes, failure, got } = gradeExample(example, await checker.apply(input, [rule], loaded));
      if (passes) {
        passed++;
        continue;
      }
      failed++;
      print(`FAIL ${oneLine(rule.id)}: ${JSON.stringify(input)}`);
      print(`  expected ${JSON.stringify({ decision, output })}`);
      print(`  got      ${failure ?? JSON.stringify(got)}`);
    }
  }
  print(`${passed} passed, ${failed} failed`);
  process.exitCode = loaded.config.problems.some(isError)
    ? EXIT.badInput
    : failed > 0
      ? EXIT.denied
      : EXIT.ok;
}
