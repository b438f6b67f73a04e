import { printTable } from "./support/figures";
import { Home } from "./support/processes";
import { ALL_PACKS, replyOf } from "./support/samples";

const SIZE = 100_000;

const repeated = (unit: string) => (size: number) => "".padEnd(size, unit);
const TEXTS: Record<string, (size: number) => string> = {
  "an ordinary reply": replyOf,
  "a fix in every word": repeated("utilize "),
  "one word": repeated("a"),
  digits: repeated("1 23-4"),
  "open links, [a](": repeated("[a]("),
  "open brackets": repeated("["),
  "nested links": (size) => "[".repeat(size / 2) + "]".repeat(size / 2),
  emphasis: repeated("*a **b _c "),
  "closing emphasis": repeated("a_ b* "),
  backticks: (size) => Array.from({ length: Math.sqrt(2 * size) }, (_, i) => "`".repeat(i)).join(" "),
  "open tags": repeated("<a <!-- "),
  "open quotation marks": repeated("“a "),
  "nested quotes": repeated("> "),
  "nested lists on one line": repeated("- "),
  "deep lists": (size) =>
    Array.from({ length: Math.sqrt(size) }, (_, i) => `${"  ".repeat(i)}- a`).join("\n"),
  "a wide table": (size) => `${"|a".repeat(size / 4)}\n${"|-".repeat(size / 4)}\n`,
  "short lines": repeated("a\n"),
  "dashes and emoji": repeated("a — ✅ b ❌ "),
  "a list of files": repeated("- see `src/a.ts:1`\n"),
  claims: repeated("All tests pass, and I committed. "),
  "open private keys": repeated("-----BEGIN PRIVATE KEY-----\n"),
};

export function benchScaling(): Promise<void> {
  return Home.with(ALL_PACKS, (home) => {
    const check = (text: string): ReturnType<Home["measure"]> =>
      home.measure(["check", "--json", home.write("text.md", text)]);
    check(replyOf(1000)); // Fills the code cache.
    const rows = Object.entries(TEXTS).map(([name, make]) => {
      const [small, large] = [check(make(SIZE)), check(make(10 * SIZE))];
      const both = (key: "ms" | "megabytes"): string[] => [
        `${small[key].toFixed(0)} / ${large[key].toFixed(0)}`,
        `${(large[key] / small[key]).toFixed(1)}×`,
      ];
      const stopped = [small, large].some(({ printed }) => printed.includes("It failed"));
      return [name, ...both("ms"), ...both("megabytes"), stopped ? "stopped at its deadline" : ""];
    });
    console.log("`copydesk check` with all packs, on 100 KB and on 1 MB");
    printTable([["", "ms", "ratio", "peak MB", "ratio", ""], ...rows]);
  });
}
