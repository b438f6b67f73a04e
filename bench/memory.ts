import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import type { HostRecord } from "../src/runtime/protocol/hosts";
import { postRequest } from "../src/runtime/server/post";
import { printTable } from "./support/figures";
import { COPYDESK, Home } from "./support/processes";
import { ALL_PACKS, FIFTY_RULES, replyOf } from "./support/samples";

const EVENTS = 500;
const ASSIST = {
  tokens: true,
  spelling: true,
  history: true,
  complete: true,
  predict: true,
  normalize: true,
};

export async function benchMemory(): Promise<void> {
  const rules = { ...ALL_PACKS, ...FIFTY_RULES };
  const rows = [
    ["rules only", await Home.with(rules, (home) => peakOf(home, false))],
    ["with assist", await Home.with({ ...rules, assist: ASSIST }, (home) => peakOf(home, true))],
  ];
  console.log(
    `A headless host's highest resident memory over ${EVENTS} replies of 10 KB, with all packs and 50 rules`,
  );
  printTable([["", "MB"], ...rows]);
}

async function peakOf(home: Home, types: boolean): Promise<string> {
  const prompts = Array.from({ length: 5000 }, (_, i) =>
    JSON.stringify({ display: replyOf(1, i + 1).slice(11, 160) }),
  );
  home.write(".claude/history.jsonl", prompts.join("\n"));
  const host = JSON.parse(home.run([...COPYDESK, "host", "--detach"])) as HostRecord;
  async function send(body: object, expected: string): Promise<void> {
    const answer = await postRequest(host, {
      endpoint: "hook",
      caller: { sessionId: "s", cwd: home.path, env: {} },
      body,
    });
    if (!answer?.includes(expected)) throw new Error(`The host answered ${answer ?? "nothing"}.`);
  }
  let peak = 0;
  for (let i = 1; i <= EVENTS; i++) {
    await send({ hook_event_name: "PreResponse", response_text: replyOf(10_000, i) }, "We use it");
    if (types)
      await send(
        { hook_event_name: "UserInputChange", input: `how do I refcator functon ${i} ` },
        "Did you mean",
      );
    if (i % 5 === 0)
      peak = Math.max(peak, Number(execFileSync("ps", ["-o", "rss=", "-p", String(host.pid)])));
  }
  // The host writes its log after it has answered, and its folder is about to be removed.
  await sleep(500);
  return (peak / 1000).toFixed(0);
}
