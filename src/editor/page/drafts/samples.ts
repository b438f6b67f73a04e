import { isJsonObject, type JsonObject, type Sample } from "../../messages";
import type { Draft } from "./draft";
import { asText, itemsOf, valueAt } from "./values";

type Kind = Sample["kind"];

/** What can be tried, as the end of "Try …". */
export const SAMPLE_KINDS: Readonly<Record<Kind, string>> = {
  response: "a reply",
  command: "a command",
  file: "a file that Claude writes",
  commit: "a commit message",
  prompt: "a prompt of yours",
  "tool-output": "a tool's output",
  read: "a file that Claude reads",
  tool: "a tool, by its name",
  display: "a reply on screen",
  outbound: "a chat message",
};
const ALL_KINDS = Object.keys(SAMPLE_KINDS) as Kind[];

const FIRST_TEXT = "You're absolutely right! Let's delve into it: we utilize a cache in `utilize()`.";
const TEXTS: Readonly<Record<string, string>> = {
  secrets: "Log in with password=sample42.",
  pii: "Write to pat@corp.test.",
};

/** What is worth trying on an entry, the likeliest first. Without an entry, everything. */
export function kindsFor(section?: Draft["section"], entry: JsonObject = {}): Kind[] {
  if (section === undefined) return ALL_KINDS;
  if (section === "rules") {
    const channels = itemsOf(entry.on ?? (entry.scope === "comments" ? "file" : ["response", "outbound"]));
    return ALL_KINDS.filter((kind) => channels.includes(kind));
  }
  if (section !== "nudges") return [];
  if (entry.event === "UserPromptSubmit") return ["prompt"];
  if (!asText(entry.event).endsWith("ToolUse")) return [];
  const { runs, does, writes, weakensTests, tool } = isJsonObject(entry.when)
    ? entry.when
    : ({} as JsonObject);
  const first = (runs ?? does) ? "command" : (writes ?? weakensTests) ? "file" : tool ? "tool" : "command";
  return [...new Set<Kind>([first, "command", "file", "read", "tool"])];
}

/** The sample to try: what the user has typed of it, and for the rest one that the entry should act on. */
export function sampleFor(
  kinds: readonly Kind[],
  entry: JsonObject,
  typed: Partial<Sample> = {},
): Sample | undefined {
  const kind = kinds.find((each) => each === typed.kind) ?? kinds[0];
  return kind && { text: textFor(kind, entry), path: pathFor(entry), ...typed, kind };
}

function textFor(kind: Kind, entry: JsonObject): string {
  const first = (...path: string[]): string | undefined => itemsOf(valueAt(entry, ...path))[0];
  const example = valueAt([entry.examples].flat()[0], "input");
  if (typeof example === "string" && kind !== "tool") return example;
  if (kind === "tool") return first("when", "tool") ?? "";
  if (kind === "command") {
    const [runs, writes] = [first("when", "runs"), first("when", "writes")];
    if (runs) return filledIn(`${runs} ${first("when", "with") ?? ""}`.trim());
    return writes ? `rm ${pathFor(entry)}` : "git push --force";
  }
  if (entry.pattern !== undefined && entry.check === undefined)
    return kind === "prompt" ? (first("when", "asked")?.split("|")[0] ?? "Fix the failing test.") : "";
  const term = isJsonObject(entry.words) ? Object.keys(entry.words)[0] : first("words");
  return term ? `This text has ${term} in it.` : (TEXTS[asText(entry.check)] ?? FIRST_TEXT);
}

function pathFor(entry: JsonObject): string {
  const glob = itemsOf(valueAt(entry, "when", "writes") ?? entry.paths).find((each) => !each.startsWith("!"));
  if (glob)
    return filledIn(
      glob
        .replaceAll("**/", "")
        .replace(/\/$/, "/*")
        .replace(/\{([^,}]*)[^}]*\}/g, "$1"),
    );
  return entry.scope === "comments" ? "src/example.js" : "README.md";
}

function filledIn(glob: string): string {
  return glob.replace(/\*+/g, "example");
}
