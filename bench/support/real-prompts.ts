import { readdirSync, readFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { isJsonObject, parseJsonOrUndefined } from "../../src/engine/json";
import { sessionsIn } from "./sessions";
import { isInChosenHalf } from "./spelling";

/** What a person did not type: a command's expansion, a summary, or a notice from a tool. */
const NOT_TYPED = /^\s*(?:<[a-z_-]+>|This session is being continued|Implement the following plan|Caveat:)/;

/** The prompts of each transcript in the chosen half, and of each file like Claude Code's history.jsonl. */
export async function realPromptsIn(folder: string): Promise<string[][]> {
  const groups: string[][] = [];
  for await (const { path, events } of sessionsIn(folder, ["prompt"])) {
    if (isInChosenHalf(relative(folder, path)))
      groups.push(events.flatMap((event) => (event.type === "prompt" ? event.text : [])));
  }
  for (const name of readdirSync(folder).filter((each) => each.endsWith(".jsonl"))) {
    const rows = readFileSync(join(folder, name), "utf8").split("\n").map(parseJsonOrUndefined);
    if (isInChosenHalf(basename(name)))
      groups.push(
        rows.flatMap((row) => (isJsonObject(row) && typeof row.display === "string" ? row.display : [])),
      );
  }
  const seen = new Set<string>();
  const isCounted = (text: string): boolean =>
    !NOT_TYPED.test(text) && !/^\/\S+\s*$/.test(text) && !seen.has(text) && Boolean(seen.add(text));
  return groups.map((prompts) => prompts.filter(isCounted)).filter((prompts) => prompts.length > 0);
}
