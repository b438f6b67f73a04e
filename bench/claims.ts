import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { ROOT } from "../scripts/paths";
import { resolveConfig } from "../src/config/resolve";
import { parseRuleFile } from "../src/config/rule-file";
import { claimsIn } from "../src/engine/checks/claims/statements";
import { SourceText } from "../src/engine/document/document";
import type { AgentEvent } from "../src/engine/events/event";
import { review } from "../src/engine/review/review";
import type { SessionStep } from "../src/engine/session/record";
import { STEP_EVENTS, stepOf } from "../src/engine/session/steps";
import type { Places } from "../src/engine/shell/paths";
import { OFFLINE_CONTEXT } from "../src/runtime/offline-context";
import { placesOf } from "../src/runtime/path-places";
import { MissingData } from "./support/data";
import { percent, printTable } from "./support/figures";
import { sessionsIn } from "./support/sessions";

const { rules } = resolveConfig([parseRuleFile("rules", '{ "use": ["honest-work"] }')]);
const STEPS_SHOWN = 6;

/** Holds each claim of real sessions against its session, and again against the same session with the evidence taken out. */
export async function benchClaims(folder = process.env.BENCH_TRANSCRIPTS): Promise<void> {
  if (!folder) throw new MissingData("Set BENCH_TRANSCRIPTS to a folder of transcripts.");
  const tally = { claims: 0, sentBack: 0, caught: 0, unseenUrls: 0 };
  const samples: string[] = [];
  const seen = new Set<string>();
  for await (const { path, cwd = "/", events } of sessionsIn(folder, ["reply", ...STEP_EVENTS])) {
    const places = placesOf(cwd, [cwd]);
    const steps: SessionStep[] = [];
    for (const event of events) {
      const step = await stepOf(event, steps.length, rules, { ...OFFLINE_CONTEXT, places });
      if (step) steps.push(step);
      // A resumed session repeats its start.
      const key = event.type === "reply" && `${steps.at(-1)?.id ?? ""} ${event.text}`;
      if (event.type !== "reply" || !key || seen.has(key)) continue;
      seen.add(key);

      const [ofClaims, ofUrls] = [
        await messagesOf("claims", event, steps, places),
        await messagesOf("references", event, steps, places),
      ];
      tally.unseenUrls += ofUrls.length;
      samples.push(...ofUrls.map((message) => `URL ${basename(path)}: ${message}`));
      const claims = claimsIn(new SourceText(event.text).document("prose"));
      if (claims.length === 0) continue;
      tally.claims++;
      if (ofClaims.length > 0) tally.sentBack++;
      const withoutRuns = steps.filter(
        ({ kind }) => kind !== "command" && kind !== "agent" && kind !== "tool",
      );
      if ((await messagesOf("claims", event, withoutRuns, places)).length > 0) tally.caught++;
      const heading =
        ofClaims.length > 0
          ? `SENT BACK ${basename(path)}: ${ofClaims.join(" ")}`
          : `PASSED ${basename(path)}: ${claims.map(({ sentence }) => sentence.text).join(" ")}`;
      samples.push([heading, ...steps.flatMap(describe).slice(-STEPS_SHOWN)].join("\n    "));
    }
  }
  const { claims, sentBack, caught, unseenUrls } = tally;
  printTable([
    ["Replies with a claim", "sent back", "sent back once the runs are taken out", "URLs never seen"],
    [
      claims,
      `${sentBack} (${percent(sentBack / claims)})`,
      `${caught} (${percent(caught / claims)})`,
      unseenUrls,
    ],
  ]);
  const report = join(ROOT, "test-results", "claims.txt");
  mkdirSync(join(ROOT, "test-results"), { recursive: true });
  writeFileSync(report, samples.join("\n"));
  console.log(`\nThe claims to label are in ${report}. They are other people's words: do not commit them.`);
}

async function messagesOf(
  check: string,
  reply: AgentEvent<"reply">,
  steps: SessionStep[],
  places: Places,
): Promise<string[]> {
  const context = { ...OFFLINE_CONTEXT, places, readSession: () => Promise.resolve({ steps }) };
  const { findings } = await review(
    reply.text,
    rules.filter(({ keys }) => keys.check === check),
    context,
  );
  return findings.map(({ message }) => message);
}

function describe(step: SessionStep): string[] {
  if (step.kind === "change") return [`changed ${basename(step.path)}`];
  if (step.kind !== "command") return step.kind === "agent" ? ["a subagent"] : [];
  return [
    `$ ${step.line.replace(/\s+/g, " ").slice(0, 160)}${step.failed ? " (failed)" : ""} ${step.summary ? JSON.stringify(step.summary.outcomes) : ""}`,
  ];
}
