import { Listing, type WrittenEntry } from "../../config/listing";
import { entriesById, mergedValue } from "../../config/merge";
import { withPacks } from "../../config/resolve";
import type { RuleFile } from "../../config/rule-file";
import { handlerSchema } from "../../config/schema/handler";
import type { Capabilities } from "../../engine/capabilities";
import type { Config, ListName } from "../../engine/config";
import { type Handler, type HandlerEvent, handlerName } from "../../engine/handlers/handler";
import type { JsonObject } from "../../engine/json";
import { type Reach, reachOfHandler, reachOfNudge, reachOfRule, unreached } from "../../engine/reach";
import type { LoadedRules } from "../../runtime/rules/rule-store";
import type { ListedEntry } from "../messages";
import { filesOf, type Stack } from "./stack";

/** All that decides what an entry in the editor really does. */
export interface EntryContext {
  readonly stack: Stack;
  readonly listing: Listing;
  /** Of the whole stack, as if it were saved and trusted. */
  readonly config: Config;
  readonly saved: LoadedRules;
  readonly route?: Capabilities;
}

const OFF = unreached("Switched off.");
const MISTAKEN = unreached("It has a mistake.");
const NO_LAYER = unreached("Claude Code does not read this file.");
const UNSAVED = unreached("Not saved yet.");
const WAITING = unreached("Waiting for your trust.");

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** The open file's own entries in their order, then those of the packs and of the other layers. */
export function listEntries(
  list: ListName,
  { stack, listing, config, saved, route }: EntryContext,
): ListedEntry[] {
  const layers = [...stack.beneath, stack.own, ...stack.above];
  const files = withPacks(filesOf(layers));
  const at = files.indexOf(stack.own.file);
  const byId = (some: readonly RuleFile[]): ((id: string) => JsonObject | undefined) => {
    const entries = entriesById(some, list);
    return (id) => (entries.has(id) ? mergedValue(entries.get(id) ?? []) : undefined);
  };
  const [beneath, above, now, onDisk] = [
    byId(files.slice(0, at)),
    byId(files.slice(at + 1)),
    byId(files),
    byId(withPacks(saved.files)),
  ];
  const all = entriesById(files, list);
  const reaches = new Map(
    list === "rules"
      ? config.rules.map((rule) => [rule.id, reachOfRule(rule, route)])
      : config.nudges.map((nudge) => [nudge.id, reachOfNudge(nudge, route)]),
  );
  const waiting = new Set(
    saved.isTrusted ? [] : saved.privileged.flatMap(({ entry }) => (entry?.list === list ? entry.id : [])),
  );

  function reachOf(id: string): Reach {
    const reach = reaches.get(id);
    if (waiting.has(id) && saved.config[list].some((each) => each.id === id))
      return {
        level: "partial",
        text: "It applies as it was, without the project's change, which waits for your trust.",
      };
    if (stack.layer && stack.own.file.parses && !isSame(now(id), onDisk(id))) return UNSAVED;
    if (!reach) return now(id)?.enabled === false ? OFF : MISTAKEN;
    return !stack.layer ? NO_LAYER : waiting.has(id) ? WAITING : reach;
  }
  const entry = (id: string, written?: WrittenEntry): ListedEntry => {
    const origins = (all.get(id) ?? []).map(
      ({ file }) => layers.find((each) => each.file.path === file)?.origin ?? file,
    );
    // The second of two entries of one name is ignored.
    const counts = all.has(id) && (!written || own.find((each) => each.value.id === id) === written);
    return {
      ...{ id, path: written?.path, own: written?.value, problems: written?.problems ?? [] },
      ...(counts
        ? { origins, beneath: beneath(id), above: above(id), reach: reachOf(id) }
        : { origins: [stack.own.origin], reach: MISTAKEN }),
    };
  };
  const own = listing.entries(list);
  const ownIds = new Set(own.map(({ value }) => value.id));
  return [
    ...own.map((written) => entry(typeof written.value.id === "string" ? written.value.id : "", written)),
    ...[...all.keys()].filter((id) => !ownIds.has(id)).map((id) => entry(id)),
  ];
}

/** Handlers have no ids, and do not merge. They are listed in the order in which they run. */
export function listHandlers({ stack, listing, saved, route }: EntryContext): ListedEntry[] {
  const savedHandlers = saved.files.flatMap(({ handlers }) => handlers);
  return [...stack.beneath, stack.own, ...stack.above].flatMap((layer) => {
    const isOwn = layer === stack.own;
    return (isOwn ? listing : new Listing(layer.text)).entries("hooks").map(({ path, value, problems }) => {
      const event = value.event as HandlerEvent;
      const handler = { ...handlerSchema.safeParse(value).data, event };
      const id = handlerName({ type: "command", ...handler });
      const isIn = (handlers: readonly Handler[]): boolean =>
        handlers.some((each) => isSame({ ...each, enabled: undefined }, { ...handler, enabled: undefined }));
      const reachOf = (): Reach => {
        if (value.enabled === false) return isIn(savedHandlers) ? UNSAVED : OFF;
        if (!isIn(layer.file.handlers)) return MISTAKEN;
        if (!stack.layer) return NO_LAYER;
        return !isIn(savedHandlers)
          ? UNSAVED
          : isIn(saved.config.handlers)
            ? reachOfHandler(event, route)
            : WAITING;
      };
      return {
        id,
        problems,
        origins: [layer.origin],
        reach: reachOf(),
        ...(isOwn ? { path, own: value } : { beneath: value }),
      };
    });
  });
}
