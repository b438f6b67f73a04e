import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { ROOT } from "../scripts/paths";
import { PACK_NAMES } from "../src/config/packs";
import { resolveConfig } from "../src/config/resolve";
import { parseRuleFile } from "../src/config/rule-file";
import type { Channel } from "../src/engine/channels";
import { rulesOn } from "../src/engine/config";
import { review } from "../src/engine/review/review";
import { type Finding, replacementOf, type Verdict } from "../src/engine/review/verdict";
import type { Rule } from "../src/engine/rule";
import { OFFLINE_CONTEXT } from "../src/runtime/offline-context";
import { MissingData } from "./support/data";
import { hashOf, percent, printTable } from "./support/figures";
import { sessionsIn } from "./support/sessions";

const SAMPLE_SIZE = Number(process.env.BENCH_SAMPLE ?? 30);
const CONTEXT_LENGTH = 100;

/** A reply or a tool's output. */
interface RealText {
  readonly file: string;
  readonly text: string;
  readonly isLast: boolean;
}

/** For each rule of the packs, the share of real texts that it hits, and a sample of its findings to label. */
export async function benchRealText(folder = process.env.BENCH_TRANSCRIPTS): Promise<void> {
  if (!folder) throw new MissingData("Name a folder of transcripts: npm run bench real-text FOLDER");
  const { replies, outputs } = await textsIn(folder);
  if (replies.length === 0) throw new MissingData(`${folder} holds no transcript with a reply.`);

  const rows: (string | number)[][] = [["Rule", "texts", "hit", "share", "sent back"]];
  const samples: string[] = [];
  const measure = async (name: string, rules: Rule[], texts: readonly RealText[]): Promise<string[]> => {
    const { hit, sentBack, findings } = await run(rules, texts);
    rows.push([name, texts.length, hit, percent(hit / texts.length), sentBack]);
    return findings;
  };
  const sample = (name: string, findings: readonly string[]): void => {
    const chosen = findings.toSorted((a, b) => hashOf(a) - hashOf(b)).slice(0, SAMPLE_SIZE);
    samples.push(`# ${name}: ${chosen.length} of ${findings.length} findings`, ...chosen, "");
  };

  for (const rule of PACK_NAMES.flatMap((pack) => rulesOf([pack], "response")))
    sample(rule.id, await measure(rule.id, [rule], replies));
  sample(
    "tool output",
    await measure("secrets, on tool output", rulesOf(["secrets"], "tool-output"), outputs),
  );
  const all = rulesOf(
    PACK_NAMES.filter((pack) => pack !== "us-spelling"),
    "response",
  );
  await measure(
    "all packs, on final replies",
    all,
    replies.filter(({ isLast }) => isLast),
  );
  printTable(rows);

  const report = join(ROOT, "test-results", "real-text.txt");
  mkdirSync(join(ROOT, "test-results"), { recursive: true });
  writeFileSync(report, samples.join("\n"));
  console.log(`\nThe samples to label are in ${report}. They are other people's words: do not commit them.`);
}

function rulesOf(packs: readonly string[], channel: Channel): Rule[] {
  return rulesOn(resolveConfig([parseRuleFile("rules", JSON.stringify({ use: packs }))]), channel);
}

/** Each different text once, because a resumed session repeats its start. */
async function textsIn(folder: string): Promise<Record<"replies" | "outputs", RealText[]>> {
  const [replies, outputs] = [new Map<string, RealText>(), new Map<string, RealText>()];
  for await (const { path, events } of sessionsIn(folder, ["reply", "tool-result"])) {
    const file = basename(path);
    for (const event of events) {
      if (event.type === "reply") replies.set(event.text, { file, text: event.text, isLast: event.isLast });
      if (event.type === "tool-result" && event.text)
        outputs.set(event.text, { file, text: event.text, isLast: false });
    }
  }
  return { replies: [...replies.values()], outputs: [...outputs.values()] };
}

async function run(
  rules: readonly Rule[],
  texts: readonly RealText[],
): Promise<{ hit: number; sentBack: number; findings: string[] }> {
  const tally = { hit: 0, sentBack: 0, findings: [] as string[] };
  for (const real of texts) {
    const verdict = await review(real.text, rules, {
      ...OFFLINE_CONTEXT,
      isLast: real.isLast,
      isMidTurn: !real.isLast,
    });
    if (verdict.findings.length > 0) tally.hit++;
    if (verdict.decision === "deny") tally.sentBack++;
    tally.findings.push(...verdict.findings.map((finding) => describe(finding, verdict, real)));
  }
  return tally;
}

/** The finding between ⟦ and ⟧, and under it the same place once it is fixed. */
function describe(finding: Finding, verdict: Verdict, { file, isLast }: RealText): string {
  const inContext = (text: string, start: number, length: number): string => {
    const [before, after] = [text.slice(0, start), text.slice(start + length)];
    const found = text.slice(start, start + length);
    return JSON.stringify(`${before.slice(-CONTEXT_LENGTH)}⟦${found}⟧${after.slice(0, CONTEXT_LENGTH)}`);
  };
  const { start, end, action } = finding;
  const lines = [
    `${action} ${file}${isLast ? " (final)" : ""}`,
    inContext(verdict.original, start, end - start),
  ];
  if (action === "fix")
    lines.push(
      inContext(verdict.text, verdict.locate(finding).start, replacementOf(finding, verdict).length),
    );
  return lines.join("\n  ");
}
