import { join } from "node:path";
import { RuleStore } from "../src/runtime/rules/rule-store";
import { printTable, quantile } from "./support/figures";
import { COPYDESK, Home } from "./support/processes";

const RULES_IN_A_FILE = 10;
const LOADS = 50;

/** The same rules in one file, and spread over the files of a package. */
const CASES = [
  { name: "100 rules in one file", files: 10, isExtended: false },
  { name: "100 rules in 10 files", files: 10, isExtended: true },
  { name: "1,000 rules in 100 files", files: 100, isExtended: true },
];

function rulesOf(file: number): object[] {
  return Array.from({ length: RULES_IN_A_FILE }, (_, i) => ({
    id: `policy/${file}-${i}`,
    check: "words",
    words: { [`term${file}x${i}`]: "word" },
    locked: i % 2 === 0,
  }));
}

function writePolicy(home: Home, { files, isExtended }: (typeof CASES)[number]): void {
  const write = (name: string, file: object): string =>
    home.write(`project/${name}`, JSON.stringify(file, null, 2));
  const numbers = Array.from({ length: files }, (_, i) => i);
  for (const i of numbers) write(`node_modules/policy/${i}.json`, { rules: rulesOf(i) });
  write("node_modules/policy/copydesk.json", { extends: numbers.map((i) => `./${i}.json`) });
  write(".claude/copydesk.json", isExtended ? { extends: ["policy"] } : { rules: numbers.flatMap(rulesOf) });
}

/** What a host does for each event, once the rules are compiled. */
async function reloadMs(store: RuleStore, project: string): Promise<number> {
  const times: number[] = [];
  for (let i = 0; i < LOADS; i++) {
    const start = performance.now();
    await store.load(project);
    times.push(performance.now() - start);
  }
  return quantile(times, 0.5);
}

export async function benchPolicies(): Promise<void> {
  const results: number[][] = [];
  for (const each of CASES) {
    await Home.with({}, async (home) => {
      const project = join(home.path, "project");
      writePolicy(home, each);
      home.run([...COPYDESK, "trust"], "", /Trusted/, project);
      const check = [
        "check",
        "--rules",
        join(project, ".claude/copydesk.json"),
        home.write("text.md", "A term1x1."),
      ];
      home.measure(check); // Fills the code cache.
      const { ms, megabytes, printed } = home.measure(check);
      if (printed !== "A word.") throw new Error(`check printed: ${printed}`);
      results.push([await reloadMs(new RuleStore(home.config), project), ms, megabytes]);
    });
  }
  const withRatio = (value: number, i: number): string =>
    `${value.toFixed(1)} (${(value / (results[0]?.[i] ?? NaN)).toFixed(1)}×)`;
  printTable([
    ["", "ms to read for an event", "ms for a cold check", "its peak MB"],
    ...CASES.map(({ name }, i) => [name, ...(results[i] ?? []).map(withRatio)]),
  ]);
}
