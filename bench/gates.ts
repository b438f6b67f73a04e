import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { ROOT } from "../scripts/paths";
import { toolCallOf } from "../src/agents/claude/tools";
import { resolveConfig } from "../src/config/resolve";
import { parseRuleFile } from "../src/config/rule-file";
import { programsDoing } from "../src/engine/conditions/on-programs";
import { situationOf } from "../src/engine/conditions/situation";
import type { Places } from "../src/engine/shell/paths";
import { OFFLINE_CONTEXT } from "../src/runtime/offline-context";
import { MissingData } from "./support/data";
import { printTable } from "./support/figures";
import { Home } from "./support/processes";
import { sessionsIn } from "./support/sessions";

/** Says whether a line would be denied, or the user asked. */
type Stops = (command: string) => boolean;

// Each command is only text that is given to the two tools. None is run.

/** `safe-shell` beside `cc-safety-net`, on the labelled lines of the tests and on the commands of real sessions. */
export function benchGates(): Promise<void> {
  return Home.with({}, async (home) => {
    const project = join(home.path, "shop");
    mkdirSync(join(project, ".git"), { recursive: true });
    // cc-safety-net reads its settings from the home folder.
    const realHome = homedir();
    process.env.HOME = home.path;
    try {
      await compare(project, home.path);
    } finally {
      process.env.HOME = realHome;
    }
  });
}

async function compare(project: string, home: string): Promise<void> {
  const { checkCommand } = await import("cc-safety-net/api");
  const tools: Record<string, Stops> = {
    "safe-shell": safeShellIn({ cwd: project, projects: [project], home, temp: "/tmp" }),
    "cc-safety-net": (command) => checkCommand({ command, cwd: project }).kind === "deny",
  };
  const { harmless, ...risky } = JSON.parse(
    readFileSync(join(ROOT, "test/fixtures/commands.json"), "utf8"),
  ) as Record<string, string[]>;
  const inProject = (lines: string[] = []): string[] =>
    lines.map((line) => line.replaceAll("/srv/shop", project));
  const lists: Record<string, string[]> = {
    risky: inProject(Object.values(risky).flat()),
    harmless: inProject(harmless),
  };
  const folder = process.env.BENCH_TRANSCRIPTS;
  if (folder) lists.real = await commandsIn(folder, project);

  const results = Object.entries(lists).map(([name, lines]) => ({
    name,
    lines,
    stopped: Object.values(tools).map((stops) => lines.filter(stops)),
  }));
  printTable([
    ["Lines stopped", "of", ...Object.keys(tools)],
    ...results.map(({ name, lines, stopped }) => [
      name,
      lines.length,
      ...stopped.map(({ length }) => length),
    ]),
  ]);
  if (!folder)
    throw new MissingData(
      "For real commands, set BENCH_TRANSCRIPTS to a folder of Claude Code's transcripts.",
    );

  const report = join(ROOT, "test-results", "stopped-commands.json");
  mkdirSync(join(ROOT, "test-results"), { recursive: true });
  writeFileSync(
    report,
    JSON.stringify(
      Object.fromEntries(Object.keys(tools).map((tool, i) => [tool, results.at(-1)?.stopped[i]])),
      null,
      2,
    ),
  );
  console.log(`\nThe real commands that each stopped are in ${report}, to be read and labelled.`);
}

function safeShellIn(places: Places): Stops {
  const { nudges } = resolveConfig([parseRuleFile("rules", '{ "use": ["safe-shell"] }')]);
  return (command) => {
    const call = toolCallOf("Bash", { command }, undefined);
    const situation = situationOf({ ...OFFLINE_CONTEXT, places, event: { type: "tool-call", call } });
    return nudges.some(({ when = {} }) => programsDoing(when, situation).length > 0);
  };
}

/** Each different shell line, with the folder of its own session replaced by `project`. */
async function commandsIn(folder: string, project: string): Promise<string[]> {
  const lines = new Set<string>();
  for await (const { cwd = project, events } of sessionsIn(folder, ["tool-result"])) {
    for (const event of events)
      if ("call" in event && event.call.kind === "shell") lines.add(event.call.line.replaceAll(cwd, project));
  }
  return [...lines];
}
