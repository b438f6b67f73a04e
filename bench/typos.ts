import { readFileSync, statSync } from "node:fs";
import { ownProse } from "../src/assist/own-prose";
import { findTypos } from "../src/assist/typos";
import { applyEdits } from "../src/engine/text/edit";
import { benchRealPrompts } from "./real-prompts";
import { codespellList } from "./support/data";
import { hashOf, millisecondsFor, percent, printTable } from "./support/figures";
import { DICTIONARY_FILE, loadDictionary, sampleOf } from "./support/spelling";

const SAMPLE_SIZE = 3000;
const SENTENCES = [
  "Please check the _ before we merge this.",
  "I think _ is what we need here",
  "why does it say _ in the log?",
  "add _ to the list",
];

interface Misspelling {
  readonly typed: string;
  readonly accepted: readonly string[];
}

/** No entry is filtered out, not even one that no checker could mend. */
function sampleMisspellings(size: number): Misspelling[] {
  const lines = readFileSync(codespellList(), "utf8").trim().split("\n");
  const entries = lines.map((line) => {
    const [typed = "", corrections = ""] = line.split("->");
    return {
      typed,
      accepted: corrections
        .split(",")
        .map((word) => word.trim())
        .filter(Boolean),
    };
  });
  return sampleOf(entries, size, ({ typed }) => typed);
}

export async function benchTypos(): Promise<void> {
  const sample = sampleMisspellings(SAMPLE_SIZE);
  const loading = millisecondsFor(loadDictionary);
  const dictionary = loadDictionary();
  const outcomes = { right: 0, wrong: 0, none: 0 };
  const correcting = millisecondsFor(() => {
    for (const { typed, accepted } of sample) {
      const sentence = SENTENCES[hashOf(typed) % SENTENCES.length] ?? "_";
      const text = sentence.replace("_", typed);
      const edits = findTypos(ownProse(text), dictionary, []);
      const result = applyEdits(text, edits).toLowerCase();
      const isRight = accepted.some((word) => sentence.replace("_", word).toLowerCase() === result);
      outcomes[edits.length === 0 ? "none" : isRight ? "right" : "wrong"]++;
    }
  });
  console.log(`${sample.length} of codespell's misspellings, each in a sentence`);
  printTable([
    ["first suggestion right", percent(outcomes.right / sample.length)],
    ["wrong suggestion", percent(outcomes.wrong / sample.length)],
    ["no suggestion", percent(outcomes.none / sample.length)],
    ["time a sentence", `${(correcting / sample.length).toFixed(1)} ms`],
    ["dictionary load", `${loading.toFixed(0)} ms`],
    ["dictionary file", `${Math.round(statSync(DICTIONARY_FILE).size / 1000)} kB`],
  ]);
  if (process.env.BENCH_PROMPTS) await benchRealPrompts(process.env.BENCH_PROMPTS);
}
