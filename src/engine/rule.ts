import type { JsonObject } from "../config/entry";
import type { Action, RuleKeys } from "../config/schema/rule";
import { type Channel, REPLY_CHANNELS } from "./channels";
import type { Check, Finder, Hit, Question } from "./checks/check";
import { type Draft, type Scope, unparsed } from "./document/document";
import { contains, overlapping } from "./text/range";
import { TermIndex } from "./text/terms";

export type RuleFinder = (draft: Draft, now: Date) => Hit[];

/** A valid rule with its defaults filled in. */
export interface Rule extends Pick<RuleKeys, "id" | "reason" | "paths" | "platforms" | "examples"> {
  readonly on: readonly Channel[];
  /** A finding with no replacement is redrafted even when this is `fix`. */
  readonly action: Action;
  readonly retry: "hidden" | "turn";
  readonly onError: "allow" | "block";
  readonly isGuard: boolean;
  /** What the rule writes in place of what it finds, if that is one fixed text. */
  readonly mask?: string;
  readonly isForLastMessage: boolean;
  readonly needsWhole: boolean;
  readonly brief?: string;
  /** The passage that its finder reads, if it needs the Markdown parsed at all. */
  readonly reads?: Scope;
  readonly unfinishedAt?: (text: string) => number | undefined;
  readonly load?: () => Promise<RuleFinder>;
  readonly footer?: (sources: readonly string[]) => string | undefined;
  readonly question?: Question;
}

export function defaultScope(check: Check): Scope {
  return check.isGuard ? "all" : "prose";
}

export function createRule(check: Check, keys: RuleKeys & JsonObject): Rule {
  const { id, reason, except, paths, platforms, examples, scope = defaultScope(check) } = keys;
  const { isGuard = false, isForLastMessage = false, defaults } = check;
  const action = keys.action ?? defaults?.action ?? (check.cannotFix?.(keys) ? "redraft" : "fix");
  // A guard that looks everywhere keeps working on text that the Markdown parser cannot get through.
  const reads = !check.compile || (isGuard && scope === "all" && !except) ? undefined : scope;
  // The terms of a block rule are what must not be repeated, so the model is not given them.
  const instruction = action === "block" && !isGuard ? undefined : check.brief?.(keys);

  let loading: Promise<RuleFinder> | undefined;
  const load = async (): Promise<RuleFinder> => {
    const find = withExceptions((await check.compile?.(keys)) ?? (() => []), except);
    return (draft, now) => find(reads ? draft.passage(reads) : unparsed(draft.source), now);
  };
  return {
    ...{ id, reason, paths, platforms, examples, action, isGuard, isForLastMessage, reads },
    on: keys.on ?? REPLY_CHANNELS,
    retry: keys.retry ?? defaults?.retry ?? "hidden",
    onError: keys.onError ?? (isGuard ? "block" : "allow"),
    mask: typeof keys.replace === "string" && !keys.replace.includes("$") ? keys.replace : undefined,
    needsWhole: check.needsWhole?.(keys) ?? false,
    brief: [instruction, reason].filter(Boolean).join(" ") || undefined,
    unfinishedAt: check.unfinishedAt?.bind(check),
    load: check.compile && (() => (loading ??= load())),
    footer: check.footer && ((sources) => check.footer?.(keys, sources)),
    question: check.ask?.(keys),
  };
}

function withExceptions(find: Finder, phrases: readonly string[] | undefined): Finder {
  if (!phrases) return find;
  const index = new TermIndex(phrases);
  return (passage, now) => {
    const excepted = index.find(passage);
    const isExcused = (hit: Hit): boolean =>
      overlapping(excepted, hit).some((phrase) => contains(phrase, hit) || hit.isSentence);
    return find(passage, now).filter((hit) => !isExcused(hit));
  };
}
