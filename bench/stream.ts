import { join } from "node:path";
import { ADAPTERS } from "../src/agents";
import type { ModEvents } from "../src/agents/claude/mod-messages";
import type { Session } from "../src/agents/claude/mod/session";
import { TextBlock } from "../src/agents/claude/mod/text-block";
import type { AgentEvent } from "../src/engine/events/event";
import type { Outcome } from "../src/engine/events/outcome";
import { RequestHandler } from "../src/runtime/request-handler";
import { printTable, quantile } from "./support/figures";
import { Home } from "./support/processes";
import { FOUR_PACKS, replyOf, withoutReferences } from "./support/samples";

const [WARM_UPS, ROUNDS] = [4, 7];
const SETUPS = {
  "four packs, 30 KB": [FOUR_PACKS, 30_000],
  "the same, 300 KB": [FOUR_PACKS, 300_000],
  "with no-emoji, no-em-dash and light-format, 30 KB": [
    [...FOUR_PACKS, "no-emoji", "no-em-dash", "light-format"],
    30_000,
  ],
} as const;

/** The mod's own text block, with a host in this process. Requests and answers go through JSON, but through no socket. */
async function deliver(
  handler: RequestHandler,
  home: Home,
  pieces: readonly string[],
): Promise<{ shown: string; requests: number; ms: number }> {
  let requests = 0;
  async function request(event: AgentEvent): Promise<Outcome> {
    requests++;
    const body: ModEvents = { events: [event], underPolicy: false };
    const json = JSON.stringify({ endpoint: "events", caller: { sessionId: "s", cwd: home.path }, body });
    const response = await handler.handle(JSON.parse(json) as Parameters<RequestHandler["handle"]>[0]);
    return (JSON.parse(JSON.stringify(response)) as { answer: Outcome }).answer;
  }
  const nothing = (): void => undefined;
  const session = {
    request,
    subscriptions: {},
    memory: { turn: { redraftsMade: 0 } },
    send: nothing,
    tell: nothing,
    showStatus: nothing,
  };
  const block = new TextBlock(
    session as unknown as Session,
    { index: 0, model: "", messageCount: 1 },
    new AbortController().signal,
  );

  let shown = "";
  const before = process.cpuUsage();
  for (const piece of pieces) {
    block.add(piece);
    if (pieces.length > 1 && block.isDue) shown += await block.release();
  }
  for await (const piece of block.finish(true)) shown += piece;
  const { user, system } = process.cpuUsage(before);
  return { shown, requests, ms: (user + system) / 1000 };
}

/** The processor time for a reply that comes line by line, against that for one review of it whole. */
export async function benchStream(): Promise<void> {
  const rows = [["", "whole, ms", "streamed, ms", "requests", "ratio"]];
  for (const [name, [use, size]] of Object.entries(SETUPS)) {
    const [warmUps, rounds] = size > 100_000 ? [0, 3] : [WARM_UPS, ROUNDS];
    await Home.with({ use, audit: "off" }, async (home) => {
      const handler = new RequestHandler({ configDir: join(home.path, ".claude"), adapters: ADAPTERS });
      const runs: Record<"whole" | "streamed" | "requests", number>[] = [];
      for (let round = 1; round <= warmUps + rounds; round++) {
        const text = withoutReferences(replyOf(size, round));
        const whole = await deliver(handler, home, [text]);
        const streamed = await deliver(handler, home, text.split(/(?<=\n)/));
        if (streamed.shown !== whole.shown || whole.shown === text)
          throw new Error(`${name}: the fixes differ.`);
        runs.push({ whole: whole.ms, streamed: streamed.ms, requests: streamed.requests });
      }
      const median = (key: "whole" | "streamed" | "requests"): number =>
        quantile(
          runs.slice(warmUps).map((run) => run[key]),
          0.5,
        );
      const [whole, streamed] = [median("whole"), median("streamed")];
      rows.push([
        name,
        whole.toFixed(0),
        streamed.toFixed(0),
        String(median("requests")),
        `${(streamed / whole).toFixed(1)}×`,
      ]);
    });
  }
  printTable(rows);
}
