import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { convertFile } from "../src/config/import";
import { resolveConfig } from "../src/config/resolve";
import { parseRuleFile } from "../src/config/rule-file";
import { review } from "../src/engine/review/review";
import type { Rule } from "../src/engine/rule";
import { OFFLINE_CONTEXT } from "../src/runtime/offline-context";
import { MissingData } from "./support/data";
import { percent, printTable } from "./support/figures";
import { sessionsIn } from "./support/sessions";

/** What Vale prints for each file. */
type Alerts = Record<string, { Check: string; Line: number }[]>;

/** How many published Vale rules convert, and on how many lines of real replies the two programs agree. */
export async function benchVale(): Promise<void> {
  const { BENCH_STYLES: styles, BENCH_TRANSCRIPTS: transcripts, BENCH_VALE: vale = "vale" } = process.env;
  if (!styles || !transcripts)
    throw new MissingData(
      "Set BENCH_STYLES to a folder of Vale styles, and BENCH_TRANSCRIPTS to one of transcripts.",
    );
  const files = readdirSync(styles, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".yml"),
  );
  const rules = files.flatMap((name) => rulesIn(join(styles, name)));
  const converted = new Set(rules.map(valeNameOf));

  const replies = new Set<string>();
  for await (const { events } of sessionsIn(transcripts, ["reply"]))
    for (const event of events) if (event.type === "reply") replies.add(event.text);
  const texts = [...replies];

  const ours = new Set<string>();
  for (const [i, text] of texts.entries()) {
    for (const { rule, start } of (await review(text, rules, OFFLINE_CONTEXT)).findings)
      ours.add(`${valeNameOf({ id: rule })} ${i}.md:${text.slice(0, start).split("\n").length}`);
  }
  const theirs = new Set(
    Object.entries(runVale(vale, resolve(styles), texts)).flatMap(([file, alerts]) =>
      alerts.filter(({ Check }) => converted.has(Check)).map(({ Check, Line }) => `${Check} ${file}:${Line}`),
    ),
  );
  const both = [...ours].filter((place) => theirs.has(place)).length;
  printTable([
    ["Rules", "converted", "replies", "both report", "only Copydesk", "only Vale", "agreement"],
    [
      files.length,
      converted.size,
      texts.length,
      both,
      ours.size - both,
      theirs.size - both,
      percent(both / (ours.size + theirs.size - both)),
    ],
  ]);
}

/** One Vale rule can become several, which are numbered. */
const valeNameOf = ({ id }: { id: string }): string => id.replace(/-\d+$/, "");

function rulesIn(path: string): readonly Rule[] {
  const { rules } = convertFile(path, readFileSync(path, "utf8"));
  return resolveConfig([parseRuleFile(path, JSON.stringify({ rules }))]).rules;
}

function runVale(vale: string, styles: string, texts: readonly string[]): Alerts {
  const cwd = mkdtempSync(join(tmpdir(), "copydesk-vale-"));
  try {
    const settings = `StylesPath = ${styles}\nMinAlertLevel = suggestion\n[*.md]\nBasedOnStyles = ${readdirSync(styles).join(", ")}\n`;
    writeFileSync(join(cwd, ".vale.ini"), settings);
    for (const [i, text] of texts.entries()) writeFileSync(join(cwd, `${i}.md`), text);
    const flags = ["--no-global", "--no-exit", "--output=JSON", "."];
    return JSON.parse(execFileSync(vale, flags, { cwd, encoding: "utf8", maxBuffer: Infinity })) as Alerts;
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
