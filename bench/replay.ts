import { appendFileSync } from "node:fs";
import type { ReplayReport } from "../src/engine/replay/report";
import { printTable } from "./support/figures";
import { Home } from "./support/processes";
import { ALL_PACKS, replyOf } from "./support/samples";

const MEGABYTES = [50, 500];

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
    console.log("`copydesk replay` with all packs");
    printTable([["", "replies", "seconds", "seconds a GB", "ratio", "peak MB"], ...rows]);
  });
}
