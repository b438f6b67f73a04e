import { baseTokens } from "../src/assist/base-tokens";
import { TokenCounter } from "../src/assist/tokenizer";
import type { ModelFamily } from "../src/assist/tokens";
import { type CountedText, FAMILIES } from "./support/counted-texts";
import { countedTexts } from "./support/data";
import { hashOf, mean, percent, printTable, quantile } from "./support/figures";
import { type Example, fitWeights, toExample } from "./support/token-fit";

const FOLDS = 5;

const GROUPS: Record<string, (row: CountedText) => boolean> = {
  code: ({ kind }) => kind === "code",
  "code under 100 characters": ({ kind, text }) => kind === "code" && text.length < 100,
  languages: ({ kind }) => kind === "language",
  "languages of 50M speakers": ({ speakers = 0 }) => speakers >= 50e6,
  "Markdown, sources, configs": ({ kind }) => ["markdown", "source", "config"].includes(kind),
  prose: ({ kind }) => kind === "prose",
  "prose under 200 characters": ({ kind, text }) => kind === "prose" && text.length < 200,
};

export function benchTokens(): void {
  const examples = countedTexts().map(toExample);
  for (const family of FAMILIES) {
    const estimates = heldOutEstimates(examples, family);
    const rows = Object.entries(GROUPS).map(([name, belongs]) => {
      const group = examples.filter(belongs);
      const errorsOf = (estimate: (row: Example) => number): number[] =>
        group.map((row) => estimate(row) / row[family] - 1);
      const errors = errorsOf((row) => estimates.get(row) ?? NaN);
      const byLength = errorsOf(({ text }) => text.length / 4);
      const raw = errorsOf(({ text }) => baseTokens(text).length);
      return [name, group.length, spread(errors), percent(mean(errors)), spread(byLength), spread(raw)];
    });
    console.log(`Error for the ${family} family on texts left out of the fit, median / 95th percentile`);
    printTable([["", "texts", "Copydesk", "mean offset", "characters/4", "gpt-tokenizer"], ...rows]);
  }
}

/** Counts each text with weights fitted to the other folds. A language's dialects share a fold. */
function heldOutEstimates(examples: readonly Example[], family: ModelFamily): Map<Example, number> {
  const foldOf = ({ id, text }: Example): number => hashOf(id?.split("_")[0] ?? text) % FOLDS;
  const estimates = new Map<Example, number>();
  for (let fold = 0; fold < FOLDS; fold++) {
    const others = examples.filter((row) => foldOf(row) !== fold);
    const counter = new TokenCounter(family, fitWeights(others, family));
    for (const row of examples) if (foldOf(row) === fold) estimates.set(row, counter.count(row.text));
  }
  return estimates;
}

function spread(errors: readonly number[]): string {
  const sizes = errors.map(Math.abs);
  return `${percent(quantile(sizes, 0.5))} / ${percent(quantile(sizes, 0.95))}`;
}
