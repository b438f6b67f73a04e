import { copyFileSync } from "node:fs";
import { join } from "node:path";
import plainSpeech from "../src/config/packs/plain-speech.json";
import { printTable } from "./support/figures";
import {
  BARE_NODE,
  COPYDESK,
  fromCondaForge,
  Home,
  installed,
  mediansOf,
  ratioRows,
} from "./support/processes";
import { ALL_PACKS, replyOf } from "./support/samples";

const ROUNDS = 12;
const NPM_TOOLS = [
  "textlint@15",
  "textlint-rule-prh@6",
  "secretlint@11",
  "@secretlint/secretlint-rule-preset-recommend@11",
];

/** Each tool does its own kind of job on the same file, and Copydesk does both jobs at once. */
export function benchCheck(): Promise<void> {
  const vale = fromCondaForge("vale");
  const npm = installed("npm", (folder) => [
    "npm",
    "install",
    "--prefix",
    folder,
    "--ignore-scripts",
    ...NPM_TOOLS,
  ]);
  const swaps = Object.entries(
    plainSpeech.rules.find(({ id }) => id === "plain-speech/short-words")?.words ?? {},
  ) as [string, string][];

  return Home.with(
    { use: ["secrets"], rules: [{ id: "swaps", check: "words", words: Object.fromEntries(swaps) }] },
    (home) => {
      const file = home.write("reply.md", `${replyOf(10_000)}The token is ghp_${"aB3dE6gH9".repeat(4)}.\n`);
      const allPacks = home.write("all.json", JSON.stringify(ALL_PACKS));
      home.write(".vale.ini", "StylesPath = styles\n[*.md]\nBasedOnStyles = House\n");
      home.write(
        "styles/House/Swaps.yml",
        JSON.stringify({
          extends: "substitution",
          message: "Write '%s'",
          ignorecase: true,
          swap: Object.fromEntries(swaps),
        }),
      );
      const terms = home.write(
        "prh.yml",
        JSON.stringify({ version: 1, rules: swaps.map(([pattern, expected]) => ({ pattern, expected })) }),
      );
      const textlintrc = home.write(
        "textlintrc.json",
        JSON.stringify({ rules: { prh: { rulePaths: [terms] } } }),
      );
      const secretlintrc = home.write(
        "secretlintrc.json",
        JSON.stringify({ rules: [{ id: "@secretlint/secretlint-rule-preset-recommend" }] }),
      );
      copyFileSync(file, join(npm, "reply.md"));
      const fromNpm = (name: string, flags: string[], expected: RegExp) => (): string =>
        home.run(
          [process.execPath, join(npm, "node_modules/.bin", name), ...flags, "reply.md"],
          "",
          expected,
          npm,
        );

      console.log(`A cold check of 10 KB of Markdown, for ${swaps.length} words to replace and for secrets`);
      const runs = {
        "node -e 0": () => home.run(BARE_NODE),
        "copydesk check, words and secrets": () =>
          home.run([...COPYDESK, "check", file], "", /Write "use"[^]*looks like/),
        "Vale, words": () => home.run([vale, file], "", /Write 'use'/),
        "textlint, words": fromNpm("textlint", ["--config", textlintrc], /utilize => use/),
        "secretlint, secrets": fromNpm("secretlint", ["--secretlintrc", secretlintrc], /GitHub Token/i),
        "copydesk check, all packs": () =>
          home.run([...COPYDESK, "check", "--rules", allPacks, file], "", /Write "use"/),
        ...publishedStyleRun(home, vale, file),
      };
      printTable(ratioRows(mediansOf(runs, ROUNDS)));
    },
  );
}

/** Vale with Google's style, if BENCH_STYLES names a folder that has it. */
function publishedStyleRun(home: Home, vale: string, file: string): Record<string, () => string> {
  const styles = process.env.BENCH_STYLES;
  if (!styles) return {};
  const config = home.write("google.ini", `StylesPath = ${styles}\n[*.md]\nBasedOnStyles = Google\n`);
  return { "Vale, Google's style": () => home.run([vale, "--config", config, file], "", /Google\./) };
}
