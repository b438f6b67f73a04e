import { appendFileSync } from "node:fs";
import type { ReplayReport } from "../src/engine/replay/report";
import { ensureOldRelease, RELEASE_0_1_0 } from "../test/support/old-release";
import { printTable } from "./support/figures";
import { COPYDESK, Home, mediansOf, ratioRows } from "./support/processes";
import { ALL_PACKS, replyOf } from "./support/samples";

const MEGABYTES = [40, 200];
const PACKS_OF_0_1_0 = [
  "secrets",
  "pii",
  "plain-speech",
  "uk-spelling",
  "absolute-time",
  "evidence",
  "picker",
  "safe-shell",
  "screen-share",
];

/** One transcript, in which each reply of 1 KB comes with 9 KB of a tool's output. */
export function benchReplay(): Promise<void> {
  return Home.with(ALL_PACKS, (home) => {
    const path = home.write(".claude/projects/p/session.jsonl", "");
    const output = JSON.stringify({
      type: "user",
      message: { content: [{ type: "tool_result", content: "x".repeat(8600) }] },
    });
    let [written, count] = [0, 0];
    const runs = MEGABYTES.map((size) => {
      while (written < size * 1e6) {
        const message = { id: `msg_${++count}`, content: [{ type: "text", text: replyOf(1000, count) }] };
        const rows = `${JSON.stringify({ type: "assistant", timestamp: new Date(1.77e12 + count * 1e5), message })}\n${output}\n`;
        appendFileSync(path, rows);
        written += rows.length;
      }
      if (size === MEGABYTES[0]) compareWithFirstRelease(home);
      const { printed, ms, megabytes } = home.measure(["replay", "--json"]);
      return { size, ms, megabytes, replies: (JSON.parse(printed) as ReplayReport).replies };
    });
    const rows = runs.map(({ size, replies, ms, megabytes }) => [
      `${size} MB`,
      replies,
      (ms / 1000).toFixed(1),
      (ms / size).toFixed(0),
      `${(ms / (runs[0]?.ms ?? NaN)).toFixed(1)}×`,
      megabytes.toFixed(0),
    ]);
    console.log("\n`copydesk replay` with all packs");
    printTable([["", "replies", "seconds", "seconds a GB", "ratio", "peak MB"], ...rows]);
  });
}

function compareWithFirstRelease(home: Home): void {
  const old = [process.execPath, ensureOldRelease(RELEASE_0_1_0)];
  const withOldPacks = ["--rules", home.write("old.json", JSON.stringify({ use: PACKS_OF_0_1_0 }))];
  const replay =
    (command: readonly string[], flags: string[] = []) =>
    (): string =>
      home.run([...command, "replay", "--json", ...flags], "", /"replies":[1-9]/);
  const runs = {
    "0.1.0, with all its packs": replay(old, withOldPacks),
    "this release, with the same packs": replay(COPYDESK, withOldPacks),
    "this release, with all packs": replay(COPYDESK),
  };
  printTable(ratioRows(mediansOf(runs, 1)));
}
