import { readFileSync } from "node:fs";
import { join } from "node:path";
import { reviewer } from "./cases";

/** Precision and recall of a check on model-labelled replies. */
export async function scoreHeuristic(check: string, part: "tuning" | "held-out") {
  const lines = readFileSync(join(__dirname, "..", "fixtures", "replies", `${check}.${part}.jsonl`), "utf8")
    .trim()
    .split("\n");
  const judge = reviewer({ check });
  const replies = await Promise.all(
    lines
      .map((line) => JSON.parse(line))
      .map(async ({ flag, text }) => ({ flag, text, isFound: (await judge(text)).decision === "deny" })),
  );
  const right = replies.filter(({ flag, isFound }) => flag && isFound).length;
  const [found, flagged] = [
    replies.filter(({ isFound }) => isFound).length,
    replies.filter(({ flag }) => flag).length,
  ];
  return { right, found, flagged };
}
