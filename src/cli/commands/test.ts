import type { Command } from "commander";
import { CLAUDE_TOOL_NAMES } from "../../agents/claude/capabilities";
import { isError } from "../../config/problem";
import { tryGateExample } from "../../engine/nudges/examples";
import { gradeExample } from "../../engine/review/examples";
import { oneLine } from "../../engine/text/quote";
import { Checker } from "../../runtime/checker";
import { OFFLINE_CONTEXT } from "../../runtime/offline-context";
import { loadRules, parseTime } from "../options";
import { EXIT, print } from "../terminal";

export function testCommand(program: Command): void {
  program
    .command("test")
    .description("run each rule and gate on its examples")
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
      const { passes, failure, got } = gradeExample(example, await checker.tryExample(example, rule, loaded));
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
  for (const gate of loaded.config.nudges) {
    for (const example of gate.examples ?? []) {
      const { decision, why } = await tryGateExample(gate, example, {
        ...OFFLINE_CONTEXT,
        tools: CLAUDE_TOOL_NAMES,
      });
      if (decision === example.decision) {
        passed++;
        continue;
      }
      failed++;
      print(`FAIL ${oneLine(gate.id)}: ${JSON.stringify(example.write ?? example.read ?? example.input)}`);
      print(`  expected ${example.decision}`);
      print(`  got      ${oneLine([decision, why].filter(Boolean).join(", as "))}`);
    }
  }
  print(`${passed} passed, ${failed} failed`);
  process.exitCode = loaded.config.problems.some(isError)
    ? EXIT.badInput
    : failed > 0
      ? EXIT.denied
      : EXIT.ok;
}
