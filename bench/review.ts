import { resolveConfig } from "../src/config/resolve";
import { parseRuleFile } from "../src/config/rule-file";
import { rulesOn } from "../src/engine/config";
import { readMarkdown } from "../src/engine/document/markdown";
import { review } from "../src/engine/review/review";
import { OFFLINE_CONTEXT } from "../src/runtime/offline-context";
import { millisecondsFor, printTable, quantile } from "./support/figures";
import { ratioRows } from "./support/processes";
import { ALL_PACKS, replyOf } from "./support/samples";

const [WARM_UPS, ROUNDS] = [200, 400];

export async function benchReview(): Promise<void> {
  const rules = rulesOn(resolveConfig([parseRuleFile("rules", JSON.stringify(ALL_PACKS))]), "response");
  const times = { parse: [] as number[], clean: [] as number[], fixed: [] as number[] };
  // Each round has a text of its own, so that no cache can answer for it.
  for (let round = 1; round <= WARM_UPS + ROUNDS; round++) {
    const fixed = replyOf(10_000, round);
    const texts = { clean: replyOf(10_000, round + 1e6).replaceAll("utilize", "use"), fixed };
    times.parse.push(millisecondsFor(() => readMarkdown(fixed)));
    for (const kind of ["clean", "fixed"] as const) {
      const start = performance.now();
      const { decision } = await review(texts[kind], rules, OFFLINE_CONTEXT);
      times[kind].push(performance.now() - start);
      if (decision !== (kind === "clean" ? "allow" : "modify"))
        throw new Error(`The ${kind} text got "${decision}".`);
    }
  }
  const median = (all: number[]): number => quantile(all.slice(WARM_UPS), 0.5);
  console.log(`A warm review of 10 KB by the ${rules.length} reply rules of all packs`);
  printTable(
    ratioRows({
      "parsing its Markdown alone": median(times.parse),
      "a clean reply": median(times.clean),
      "a reply with two fixes": median(times.fixed),
    }),
  );
}
