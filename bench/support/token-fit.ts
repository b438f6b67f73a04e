import { baseTokens } from "../../src/assist/base-tokens";
import { cutsBetween } from "../../src/assist/token-chunks";
import { featuresOf } from "../../src/assist/token-features";
import { samplesOf, WEIGHT_OF_A_TOKEN, type Weights } from "../../src/assist/token-scale";
import type { ModelFamily } from "../../src/assist/tokens";
import type { CountedText } from "./counted-texts";
import { solveRidge } from "./ridge";

export interface Example extends CountedText {
  /** How many times each feature occurs in the text. */
  readonly features: ReadonlyMap<string, number>;
}

/** A token gets a weight of its own only if this many texts have it. */
const FEWEST_TEXTS = 40;
const PENALTY = { ofOneToken: 0.01, ofClass: 0.015, ofEveryToken: 1e-6 };

export function toExample(row: CountedText): Example {
  const ranks = new Map<number, number>();
  const cuts = [0, ...cutsBetween(row.text, 0, row.text.length)];
  for (const [index, start] of cuts.entries()) {
    const { samples, share } = samplesOf(row.text.slice(start, cuts[index + 1]));
    for (const rank of samples.flatMap(baseTokens)) add(ranks, rank, 1 / share);
  }
  const features = new Map<string, number>();
  for (const [rank, times] of ranks) for (const feature of featuresOf(rank)) add(features, feature, times);
  return { ...row, features };
}

/** A ridge regression on relative error. */
export function fitWeights(examples: readonly Example[], family: ModelFamily): Weights {
  const names = featureNames(examples);
  const columnOf = new Map(names.map((name, column) => [name, column]));
  const equations = examples.map((example) => {
    const target = Math.sqrt(importanceOf(example));
    const terms = [...example.features].filter(([name]) => columnOf.has(name));
    return {
      columns: Int32Array.from(terms, ([name]) => columnOf.get(name) ?? 0),
      values: Float64Array.from(terms, ([, times]) => (target * times) / example[family]),
      target,
    };
  });
  const solution = solveRidge(equations, Float64Array.from(names, penaltyOf));
  const weights = names.map((name, i) => [name, Math.round((solution[i] ?? 0) * WEIGHT_OF_A_TOKEN)] as const);
  return Object.fromEntries(weights.filter(([, weight]) => weight !== 0));
}

function featureNames(examples: readonly Example[]): string[] {
  const texts = new Map<string, number>();
  for (const { features, kind } of examples) {
    // The languages are all one document, whose vocabulary says little about a prompt's.
    for (const name of features.keys()) add(texts, name, kind === "language" ? 0 : 1);
  }
  return [...texts]
    .flatMap(([name, count]) => (isOfOneToken(name) && count < FEWEST_TEXTS ? [] : name))
    .sort();
}

function isOfOneToken(feature: string): boolean {
  return feature.startsWith("is ");
}

function penaltyOf(feature: string): number {
  if (feature === "token") return PENALTY.ofEveryToken;
  return isOfOneToken(feature) ? PENALTY.ofOneToken : PENALTY.ofClass;
}

/** Prompts are mostly prose, in a widely spoken language. */
function importanceOf({ kind, speakers = 0 }: CountedText): number {
  if (kind === "language") return Math.min(10, 0.3 + Math.sqrt(speakers / 2e6));
  return kind === "prose" ? 2 : 1;
}

function add<Key>(counts: Map<Key, number>, key: Key, amount: number): void {
  counts.set(key, (counts.get(key) ?? 0) + amount);
}
