import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packages } from "../package-lock.json";
import { ROOT } from "../scripts/paths";
import type { Dictionary } from "../src/assist/dictionary";
import { ownProse } from "../src/assist/own-prose";
import { findTypos } from "../src/assist/typos";
import type { Document } from "../src/engine/document/document";
import { overlapping, rangeOf } from "../src/engine/text/range";
import { countedTexts, MissingData } from "./support/data";
import { percent, printTable } from "./support/figures";
import { isInChosenHalf, loadDictionary, sampleOf } from "./support/spelling";

const TRANSLATIONS = ["de", "fr", "es", "pt-br", "it", "pl", "cs", "tr"];
const SHORT_PROMPT_WORDS = 6;
const BATCH_BLOCKS = 20;
/** Copydesk checks no spelling in a longer prompt. */
const LONGEST_TEXT = 100_000;

export function benchFalseAlarms(): void {
  const dictionary = loadDictionary();
  console.log("Short texts in other languages that get a suggestion");
  printTable(TRANSLATIONS.map((tag) => [tag, ...shareFlagged(compilerMessages(tag), dictionary)]));
  printTable([["Package names that get a suggestion:", ...shareFlagged(packagePrompts(), dictionary)]]);
  printAlarms("READMEs of the installed packages", readmes(), dictionary);
  const folder = process.env.BENCH_PROSE;
  if (folder) printAlarms(`Markdown files in ${folder}`, markdownIn(folder), dictionary);
  const prose = countedTexts().flatMap(({ kind, text }) =>
    kind === "prose" && isInChosenHalf(text) ? [text] : [],
  );
  printAlarms("Prose rows of the token data", prose, dictionary);
}

function packagePrompts(): string[] {
  const names = Object.keys(packages).flatMap((folder) => /node_modules\/([a-z]+)$/.exec(folder)?.[1] ?? []);
  return [...new Set(names)].filter(isInChosenHalf).map((name) => `should we use ${name} for this?`);
}

function markdownIn(folder: string): string[] {
  if (!existsSync(folder)) throw new MissingData(`BENCH_PROSE names ${folder}, which does not exist.`);
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) =>
    path.endsWith(".md"),
  );
  return [...new Set(paths.map((path) => readFileSync(join(folder, path), "utf8")))].filter(
    ({ length }) => length <= LONGEST_TEXT,
  );
}

function readmes(): string[] {
  const paths = Object.keys(packages)
    .filter(
      (folder) => folder !== "" && isInChosenHalf(folder.replace(/.*node_modules\//, "").split("/")[0] ?? ""),
    )
    .flatMap((folder) => ["README.md", "readme.md", "Readme.md"].map((name) => join(ROOT, folder, name)));
  return [...new Set(paths.filter(existsSync).map((path) => readFileSync(path, "utf8")))];
}

/** The first words of TypeScript's translated messages: technical, with English terms among them. */
function compilerMessages(tag: string): string[] {
  const path = require.resolve(`typescript/lib/${tag}/diagnosticMessages.generated.json`);
  const messages = Object.values(JSON.parse(readFileSync(path, "utf8")) as Record<string, string>);
  const openings = messages.map((message) => message.split(" ").slice(0, SHORT_PROMPT_WORDS).join(" "));
  return sampleOf([...new Set(openings)], 500, (text) => text);
}

function shareFlagged(texts: readonly string[], dictionary: Dictionary): string[] {
  const flagged = texts.filter((text) => findTypos(ownProse(text), dictionary, []).length > 0);
  return [`${flagged.length} of ${texts.length}`, percent(flagged.length / texts.length)];
}

/** Every suggestion counts, even for a real typo. Code, link targets and identifiers are not counted as words. */
function printAlarms(title: string, texts: readonly string[], dictionary: Dictionary): void {
  let words = 0;
  const passages = texts.map((text) => ownProse(text));
  const alarms = passages.flatMap((document) => {
    const matches = [...document.reading.matchAll(/\p{L}[\p{L}'’]*/gu)];
    words += matches.filter(
      (match) => overlapping(document.identifiers, rangeOf(match, 0)).length === 0,
    ).length;
    return inBatches(document)
      .flatMap((batch) => findTypos(batch, dictionary, []))
      .map((edit) => `${document.source.slice(edit.start, edit.end)}→${edit.text}`);
  });
  const rate = ((1000 * alarms.length) / words).toFixed(2);
  console.log(`${title}: ${alarms.length} suggestions in ${words} words, ${rate} in 1,000`);
  if (process.env.BENCH_VERBOSE) console.log(alarms.sort().join(" "));
}

/** One call makes only so many suggestions, which would hide those late in a long text. */
function inBatches(document: Document): Document[] {
  return Array.from({ length: Math.ceil(document.blocks.length / BATCH_BLOCKS) }, (_, index) => ({
    ...document,
    blocks: document.blocks.slice(index * BATCH_BLOCKS, (index + 1) * BATCH_BLOCKS),
  }));
}
