import { routeStatus } from "../../agents/claude/doctor/obstacles";
import { Listing } from "../../config/listing";
import { PACK_NAMES } from "../../config/packs";
import type { Problem } from "../../config/problem";
import type { RuleFile } from "../../config/rule-file";
import { LIST_NAMES, settingsSchema } from "../../config/schema/rule";
import type { JsonObject } from "../../engine/json";
import { changedAt } from "../../runtime/files";
import { changedInstructions } from "../../runtime/instructions/changes";
import { sourceOf } from "../../runtime/instructions/sources";
import { trustRequestOf } from "../../runtime/rules/trust-request";
import type { Layered, ListedEntry, RuleFileView } from "../messages";
import { listEntries } from "./entries";
import { listHandlers } from "./handlers";
import { nameOfLayer, type OpenRuleFile, type Stack } from "./stack";

export async function viewRuleFile(open: OpenRuleFile, stack: Stack): Promise<RuleFileView> {
  const { root, layer, layers, own, isRead, saved } = stack;
  const problems = problemsIn(stack);
  const listing = new Listing(open.text, own.parses ? problems : []);
  const { route, obstacle, capabilities } = await routeStatus(open.configDir, root);
  const context = { stack, listing, route: capabilities };
  const all = [...LIST_NAMES.flatMap((list) => listEntries(list, context)), ...listHandlers(context)];
  const ofEntries = new Set(all.flatMap((entry) => entry.problems));
  const usersOf = (pack: string): string[] =>
    stack.files.flatMap((file) =>
      file !== own && file.packs.includes(pack) ? nameOfLayer(file, stack) : [],
    );
  return {
    ...{ layer, layers, isRead, route, obstacle, parses: own.parses },
    entries: await withChangedInstructions(
      [...all.filter(({ path }) => path), ...all.filter(({ path }) => !path)],
      stack,
    ),
    use: Array.isArray(listing.top.use) ? listing.top.use : [],
    packsUsedBy: Object.fromEntries(PACK_NAMES.map((pack) => [pack, usersOf(pack)])),
    settings: layeredSettings(stack, listing.top),
    problems: problems.filter((problem) => !ofEntries.has(problem)),
    waiting: trustRequestOf(saved),
  };
}

/** Those of the open file. */
export function problemsIn({ whole, own }: Stack): Problem[] {
  return whole.problems.filter(({ file }) => file === own.path);
}

/** Changes when an instruction file that rules were made from is saved. */
export async function instructionStamp(files: readonly RuleFile[]): Promise<unknown> {
  const sources = files.flatMap(({ path, rules, nudges }) =>
    [...rules, ...nudges].flatMap(({ entry }) => sourceOf(entry.value, path)?.path ?? []),
  );
  return Promise.all([...new Set(sources)].map(changedAt));
}

async function withChangedInstructions(
  entries: readonly ListedEntry[],
  { files }: Stack,
): Promise<ListedEntry[]> {
  const imported = files.filter(({ text }) => text?.includes('"sourceHash"'));
  const changed = (
    await Promise.all(imported.map(({ path, text = "" }) => changedInstructions(path, text)))
  ).flat();
  return entries.map((entry) => ({
    ...entry,
    changedInstruction: changed.find(({ list, id }) => list === entry.section && id === entry.id),
  }));
}

function layeredSettings(stack: Stack, top: JsonObject): Layered {
  const { files, own } = stack;
  const at = files.indexOf(own);
  const merged = (some: readonly RuleFile[]): JsonObject =>
    Object.fromEntries(some.flatMap(({ settings }) => Object.entries(settings)));
  const beneath = merged(files.slice(0, at));
  const written = Object.fromEntries(
    Object.entries(top).filter(([key]) => Object.hasOwn(settingsSchema.shape, key)),
  );
  return {
    ...{ beneath, own: written, merged: { ...beneath, ...written }, above: merged(files.slice(at + 1)) },
    origins: files.flatMap((file) =>
      file !== own && Object.keys(file.settings).length > 0 ? nameOfLayer(file, stack) : [],
    ),
  };
}
