import { copyFileSync } from "node:fs";
import { join } from "node:path";
import plainSpeech from "../src/config/packs/plain-speech.json";
import { printTable } from "./support/figures";
import { BARE_NODE, COPYDESK, Home, installed, mediansOf, ratioRows } from "./support/processes";
import { ALL_PACKS, replyOf } from "./support/samples";

const ROUNDS = 20;
const NPM_TOOLS = [
  "textlint@15",
  "textlint-rule-prh@6",
  "secretlint@11",
  "@secretlint/secretlint-rule-preset-recommend@11",
];

/** Each tool does its own kind of job on the same file, and Copydesk does both jobs at once. */
export function benchCheck(): Promise<void> {
  const vale = installed("vale", (folder) => [
    "micromamba",
    "create",
    "-y",
    "-p",
    folder,
    "--override-channels",
    "-c",
    "conda-forge",
    "vale",
  ]);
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
        "Vale, words": () => home.run([join(vale, "bin/vale"), file], "", /Write 'use'/),
        "textlint, words": fromNpm("textlint", ["--config", textlintrc], /utilize => use/),
        "secretlint, secrets": fromNpm("secretlint", ["--secretlintrc", secretlintrc], /GitHub Token/i),
        "copydesk check, all packs": () =>
          home.run([...COPYDESK, "check", "--rules", allPacks, file], "", /Write "use"/),
      };
      printTable(ratioRows(mediansOf(runs, ROUNDS)));
    },
  );
}
