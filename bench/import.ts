import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../scripts/paths";
import { CLAUDE_TOOL_NAMES } from "../src/agents/claude/capabilities";
import { instructionsIn } from "../src/config/import/instructions";
import { type Instruction, joinProposals } from "../src/config/import/instructions/instruction";
import { NEW_RULE_FILE, withProposal } from "../src/config/import/rule-file-update";
import { tryGateExample } from "../src/engine/nudges/examples";
import { OFFLINE_CONTEXT } from "../src/runtime/offline-context";
import { loadRuleText } from "../src/runtime/rules/rule-store";
import wordings from "../test/fixtures/instructions.json";
import { MissingData } from "./support/data";
import { millisecondsFor, printTable } from "./support/figures";

/** How the time of an import grows with a file's size, and what real instruction files come to. */
export async function benchImport(): Promise<void> {
  benchSize();
  const folder = process.env.BENCH_INSTRUCTIONS;
  if (!folder)
    throw new MissingData("For accuracy, set BENCH_INSTRUCTIONS to a folder of instruction files.");

  const files = [];
  for (const name of readdirSync(folder)) {
    const text = readFileSync(join(folder, name), "utf8");
    const instructions = instructionsIn(text, name).filter(({ status }) => status !== "description");
    const commands = commandsShownIn(text);
    files.push({ name, instructions, commands, stopped: await stoppedOf(commands, instructions) });
  }
  const all = files.flatMap(({ instructions }) => instructions);
  const countOf = (wanted: string): number => all.filter(({ status }) => status === wanted).length;
  printTable([
    ["Files", files.length],
    ...["enforceable", "judge", "unenforceable"].map((status) => [
      `Instructions, ${status}`,
      countOf(status),
    ]),
    ["Commands that the files show", files.flatMap(({ commands }) => commands).length],
    ["Of those, stopped by the same file's gates", files.flatMap(({ stopped }) => stopped).length],
  ]);
  const report = join(ROOT, "test-results", "imported-instructions.json");
  mkdirSync(join(ROOT, "test-results"), { recursive: true });
  writeFileSync(report, JSON.stringify(files, null, 2));
  console.log(`\nEach instruction and each stopped command is in ${report}, to be read and labelled.`);
}

function benchSize(): void {
  const sentences = [...wordings.enforceable, ...wordings.notEnforceable].filter(
    (each) => !each.includes("\n"),
  );
  const shapes: Record<string, (size: number) => string> = {
    "a list": (size) =>
      Array.from({ length: size }, (_, i) => `- ${sentences[i % sentences.length] ?? ""}\n`).join(""),
    "different rules": (size) =>
      Array.from({ length: size }, (_, i) => `- Never run \`tool${i} sync\`.\n`).join(""),
    "one paragraph": (size) => "Never use `yarn` (ever). ".repeat(size),
    "unclosed marks": (size) => 'no (a "b `c, or '.repeat(size),
  };
  const timeOf = (text: string): number =>
    millisecondsFor(() =>
      withProposal(NEW_RULE_FILE, joinProposals(instructionsIn(text, "a").map(({ proposal }) => proposal))),
    );
  printTable([
    ["Shape", "500 sentences, ms", "5,000, ms", "ratio"],
    ...Object.entries(shapes).map(([name, textOf]) => {
      const [, small = 0, large = 0] = [500, 500, 5000].map((size) => timeOf(textOf(size)));
      return [name, small.toFixed(0), large.toFixed(0), (large / small).toFixed(1)];
    }),
  ]);
}

/** The lines of a file's blocks of shell code, which are mostly what it recommends. None is run. */
function commandsShownIn(text: string): string[] {
  const blocks = text.matchAll(/^ *```(?:bash|sh|shell|zsh)\r?\n([^]*?)^ *```/gm);
  return [...blocks].flatMap(([, code = ""]) => code.split(/\r?\n/).filter((line) => /^\s*[\w.]/.test(line)));
}

async function stoppedOf(
  commands: readonly string[],
  instructions: readonly Instruction[],
): Promise<string[]> {
  const proposal = joinProposals(instructions.map((each) => each.proposal));
  const gates = loadRuleText("rules", JSON.stringify(proposal)).config.nudges.filter(
    ({ pattern }) => pattern === "gate",
  );
  const context = { ...OFFLINE_CONTEXT, tools: CLAUDE_TOOL_NAMES };
  const stopped: string[] = [];
  for (const input of commands)
    for (const gate of gates) {
      const { decision } = await tryGateExample(gate, { input, decision: "allow" }, context);
      if (decision !== "allow") stopped.push(`${decision ?? "failed"}, by ${gate.id}: ${input}`);
    }
  return stopped;
}
