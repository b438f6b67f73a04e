import { routeStatus } from "../../agents/claude/doctor/obstacles";
import { Listing } from "../../config/listing";
import { PACK_NAMES, packDescription } from "../../config/packs";
import type { Problem } from "../../config/problem";
import { resolveConfig } from "../../config/resolve";
import { settingsSchema } from "../../config/schema/rule";
import { describeForTrust } from "../../config/trust";
import type { JsonObject } from "../../engine/json";
import type { LoadedRules, RuleStore } from "../../runtime/rules/rule-store";
import { hashOf } from "../../runtime/rules/trust";
import type { Layered, RuleFileView, WaitingProject } from "../messages";
import { listEntries, listHandlers } from "./entries";
import { filesOf, type LayerFile, type OpenRuleFile, type Stack, stackOf } from "./stack";

export async function viewRuleFile(open: OpenRuleFile, store: RuleStore): Promise<RuleFileView> {
  const stack = await stackOf(open);
  const { root, layer, layers, beneath, own, above } = stack;
  const config = resolveConfig(filesOf(beneath, own, above));
  const problems = config.problems.filter(({ file }) => file === open.path);
  const listing = new Listing(open.text, own.file.parses ? problems : []);
  const [saved, status] = await Promise.all([store.load(root), routeStatus(open.configDir, root)]);
  const entryContext = { stack, listing, config, saved, route: status.capabilities };
  const lists = {
    rules: listEntries("rules", entryContext),
    nudges: listEntries("nudges", entryContext),
    hooks: listHandlers(entryContext),
  };
  const ofEntries = new Set(Object.values(lists).flatMap((list) => list.flatMap((entry) => entry.problems)));
  return {
    ...{ layer, layers, lists, route: status.route, obstacle: status.obstacle, parses: own.file.parses },
    use: Array.isArray(listing.top.use) ? listing.top.use : [],
    packs: PACK_NAMES.map((name) => ({
      name,
      description: packDescription(name),
      usedBy: [...beneath, ...above].flatMap(({ origin, file }) => (file.packs.includes(name) ? origin : [])),
    })),
    settings: layeredSettings(stack, listing.top),
    problems: problems.filter((problem) => !ofEntries.has(problem)),
    waiting: await waitingProject(saved),
  };
}

/** For the text view's squiggles. */
export async function problemsIn(open: OpenRuleFile): Promise<Problem[]> {
  const { beneath, own, above } = await stackOf(open);
  return resolveConfig(filesOf(beneath, own, above)).problems.filter(({ file }) => file === open.path);
}

export async function waitingProject({
  isTrusted,
  project,
  privileged,
}: LoadedRules): Promise<WaitingProject | undefined> {
  if (isTrusted || !project) return undefined;
  return {
    root: project.root,
    hash: await hashOf(project.root, privileged),
    parts: privileged.map(describeForTrust),
  };
}

function layeredSettings({ beneath, own, above }: Stack, top: JsonObject): Layered {
  const merged = (layers: readonly LayerFile[]): JsonObject =>
    Object.fromEntries(layers.flatMap(({ file }) => Object.entries(file.settings)));
  return {
    beneath: merged(beneath),
    own: Object.fromEntries(Object.entries(top).filter(([key]) => Object.hasOwn(settingsSchema.shape, key))),
    above: merged(above),
    origins: [...beneath, own, ...above].flatMap(({ origin, file }) =>
      Object.keys(file.settings).length > 0 ? origin : [],
    ),
  };
}
