import { printTable } from "./support/figures";
import { Home } from "./support/processes";
import { replyOf } from "./support/samples";

const FILES = [1000, 10_000];
const RULES = { use: ["secrets", "plain-speech", "no-emoji", "no-em-dash"] };

const sourceOf = (n: number): string =>
  `/** Loads the rows of batch ${n}, and skips the old ones. */\nexport function load${n}(rows: Row[]): Row[] {\n  return rows.filter((row) => row.age < ${n});\n}\n\n`.repeat(
    12,
  );

/** A repository in which every other file is 2 KB of Markdown, and the rest are 2 KB of TypeScript. */
export function benchFolder(): Promise<void> {
  return Home.with(RULES, (home) => {
    let written = 0;
    const runs = FILES.map((files) => {
      for (; written < files; written++) {
        const name = `repository/part-${Math.floor(written / 20)}/file-${written}`;
        if (written % 2 === 0) home.write(`${name}.md`, replyOf(2000, written + 1));
        else home.write(`${name}.ts`, sourceOf(written));
      }
      return { files, ...home.measure(["check", "--strict", "repository"]) };
    });
    const rows = runs.map(({ files, printed, ms, megabytes }) => [
      files,
      printed.split("\n").length - 1,
      (ms / 1000).toFixed(1),
      `${(ms / (runs[0]?.ms ?? NaN)).toFixed(1)}×`,
      megabytes.toFixed(0),
    ]);
    console.log(`\`copydesk check --strict\` on a folder, with ${RULES.use.join(", ")}`);
    printTable([["files", "findings", "seconds", "ratio", "peak MB"], ...rows]);
  });
}
