import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { FAMILIES, hasCountedTexts, readCountedTexts } from "../bench/support/counted-texts";
import { fitWeights, toExample } from "../bench/support/token-fit";
import { ROOT } from "./paths";

const OUTPUT = "src/assist/token-weights.json";
const [folder] = process.argv.slice(2);

if (folder && hasCountedTexts(folder)) {
  const examples = readCountedTexts(folder).map(toExample);
  const weights = Object.fromEntries(FAMILIES.map((family) => [family, fitWeights(examples, family)]));
  writeFileSync(join(ROOT, OUTPUT), `${JSON.stringify(weights, null, 2)}\n`);
  console.log(`Fitted ${OUTPUT} to ${examples.length} texts.`);
} else {
  console.error("Usage: tsx scripts/fit-tokens.ts <folder with code, languages and docs .jsonl.gz>");
  process.exitCode = 1;
}
