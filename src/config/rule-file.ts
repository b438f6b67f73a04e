import type { Node } from "jsonc-parser";
import * as z from "zod";
import type { ListName } from "../engine/config";
import type { Origin } from "../engine/deadline";
import type { Handler } from "../engine/handlers/handler";
import type { JsonObject } from "../engine/json";
import { positionsIn } from "../engine/text/position";
import { quote } from "../engine/text/quote";
import { firstIndex } from "../engine/text/range";
import { Entry, type JsonPath } from "./entry";
import { listNodes, parseJsonc, type SyntaxFault } from "./jsonc/syntax";
import { PACK_NAMES } from "./packs";
import { advise, type Problem } from "./problem";
import { readHandlers } from "./read-handlers";
import { layerKeys, RULE_FILE_VERSION, settingsSchema } from "./schema/rule";

/** A rule or a nudge as one file writes it. */
export interface RuleEntry {
  readonly id: string;
  readonly entry: Entry;
}

/** An item of a file's `extends`. */
export interface Reference {
  readonly name: string;
  /** Where it is written. */
  readonly at: JsonPath;
}

/** Where a file stands among the layers. */
export interface Placement {
  /** The root of the project that it belongs to. The user's files have none. */
  readonly folder?: string;
  /** The name under which another file extends it. */
  readonly extendedAs?: string;
  /** The paths of all the files that it extends, directly or through others. */
  readonly buildsOn?: readonly string[];
}

/** One layer. Its rules are not validated yet, because a later layer may complete or change them. */
export interface RuleFile extends Placement {
  readonly path: string;
  readonly origin: Origin;
  /** Absent if the file could not be read as an object. */
  readonly text?: string;
  /** False when the text is not valid JSON. The rest is then what could be read all the same. */
  readonly parses: boolean;
  readonly packs: readonly string[];
  readonly references: readonly Reference[];
  /** The value of its `root`. */
  readonly isRoot?: boolean;
  /** The file's object, for problems that show only beside other files. */
  readonly top?: Entry;
  readonly rules: readonly RuleEntry[];
  readonly nudges: readonly RuleEntry[];
  readonly handlers: readonly Handler[];
  /** Only the valid ones, as written. */
  readonly settings: JsonObject;
  readonly problems: readonly Problem[];
}

const entries = z.array(z.looseObject({})).optional();
const lists = z.object({
  use: z.array(z.string()).optional(),
  rules: entries,
  nudges: entries,
  ...layerKeys,
});
const FILE_KEYS = [
  "$schema",
  "version",
  "hooks",
  ...Object.keys(lists.shape),
  ...Object.keys(settingsSchema.shape),
];
const ASSIST_KEYS = Object.keys(settingsSchema.shape.assist.unwrap().shape);

const EMPTY = { packs: [], references: [], rules: [], nudges: [], handlers: [], settings: {} };

export function unreadableRuleFile(path: string, message: string, origin: Origin): RuleFile {
  const problems = [{ file: path, line: 1, column: 1, severity: "error", message } as const];
  return { path, origin, parses: false, ...EMPTY, problems };
}

export function parseRuleFile(path: string, text: string, origin: Origin = "user"): RuleFile {
  const positionAt = positionsIn(text);
  const { root, faults } = parseJsonc(text);
  // What follows the first syntax error is mostly its echo.
  const syntaxProblems = faults.slice(0, 1).map(({ offset, message }): Problem => ({
    file: path,
    ...positionAt(offset),
    severity: "error",
    message,
  }));
  const parses = faults.length === 0;
  if (root && root.type !== "object" && parses) {
    return unreadableRuleFile(path, 'A rule file is one object. Start with { "rules": [ … ] }.', origin);
  }
  if (root?.type !== "object") return { path, origin, parses, ...EMPTY, problems: syntaxProblems };

  const top = new Entry(path, origin, root, positionAt);
  const problems = [
    ...top.unknownKeys([], FILE_KEYS),
    ...top.unknownKeys(["assist"], ASSIST_KEYS),
    ...versionProblems(top),
    ...(lists.safeParse(top.value).error?.issues.map((issue) => top.explain(issue)) ?? []),
  ];
  const read = (list: ListName): RuleEntry[] =>
    readEntries(
      intactEntries(listNodes(root, list), faults).map((node) => new Entry(path, origin, node, positionAt)),
      list.slice(0, -1),
      problems,
    );
  const contents = {
    packs: readPacks(top, problems),
    references: readReferences(top),
    isRoot: typeof top.value.root === "boolean" ? top.value.root : undefined,
    rules: read("rules"),
    nudges: read("nudges"),
    // A command that was half read must not run.
    handlers: parses ? readHandlers(top, problems) : [],
    settings: readSettings(top, problems),
  };
  return { path, origin, text, top, parses, ...contents, problems: parses ? problems : syntaxProblems };
}

/** False for JSON of another kind, such as a package.json or a file of credentials. */
export function looksLikeRuleFile({ top, parses }: RuleFile): boolean {
  if (!top) return false;
  const hasList = ["rules", "nudges", "use"].some((key) => Array.isArray(top.value[key]));
  return hasList || (parses && Object.keys(top.value).every((key) => FILE_KEYS.includes(key)));
}

function versionProblems(top: Entry): Problem[] {
  const { version = RULE_FILE_VERSION } = top.value;
  if (version === RULE_FILE_VERSION) return [];
  const message =
    typeof version === "number" && version > RULE_FILE_VERSION
      ? `This file is in format ${version}, and this release reads format ${RULE_FILE_VERSION}. Update Copydesk.`
      : `"version" must be the number ${RULE_FILE_VERSION}.`;
  return [top.problem(["version"], message)];
}

/** The rules with no syntax error inside them. A rule that was half read could do what nobody meant. */
function intactEntries(nodes: readonly Node[], faults: readonly SyntaxFault[]): Node[] {
  return nodes.filter(({ type, offset, length }) => {
    const nextFault = faults[firstIndex(faults, (fault) => fault.offset > offset)];
    return type === "object" && (!nextFault || nextFault.offset >= offset + length);
  });
}

function readPacks(top: Entry, problems: Problem[]): string[] {
  const names: unknown[] = Array.isArray(top.value.use) ? top.value.use : [];
  return names.flatMap((name, i) => {
    if (typeof name !== "string") return [];
    if (PACK_NAMES.includes(name)) return [name];
    problems.push(top.problem(["use", i], `Unknown pack ${quote(name)}. ${advise(name, PACK_NAMES)}`));
    return [];
  });
}

function readReferences({ value }: Entry): Reference[] {
  const at = (i: number): JsonPath => (Array.isArray(value.extends) ? ["extends", i] : ["extends"]);
  return [value.extends]
    .flat()
    .flatMap((name, i) => (typeof name === "string" && name !== "" ? { name, at: at(i) } : []));
}

function readEntries(entries: readonly Entry[], noun: string, problems: Problem[]): RuleEntry[] {
  const rules = new Map<string, RuleEntry>();
  for (const entry of entries) {
    const { id } = entry.value;
    if (typeof id !== "string" || id === "") {
      problems.push(
        entry.problem(["id"], `This ${noun} needs a name. Add one, such as "id": "house-style".`),
      );
    } else if (rules.has(id)) {
      problems.push(entry.problem(["id"], `This file already has a ${noun} named ${quote(id)}. Rename one.`));
    } else {
      rules.set(id, { id, entry });
    }
  }
  return [...rules.values()];
}

function readSettings(top: Entry, problems: Problem[]): JsonObject {
  const issues = settingsSchema.safeParse(top.value).error?.issues ?? [];
  for (const issue of issues) problems.push(top.explain(issue));
  const isValid = (key: string): boolean =>
    Object.hasOwn(settingsSchema.shape, key) && !issues.some(({ path }) => path[0] === key);
  return Object.fromEntries(Object.entries(top.value).filter(([key]) => isValid(key)));
}
