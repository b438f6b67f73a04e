import type { Check, Finder, Hit } from "../checks/check";
import { type Draft, type Scope, unparsed } from "../text/passage";
import { contains, overlapping } from "../text/range";
import { TermIndex } from "../text/terms";
import type { JsonObject } from "./entry";
import { type Action, type Channel, REPLY_CHANNELS, type RuleKeys } from "./schema";

/** A valid rule with its defaults filled in. */
export interface Rule {
  readonly id: string;
  readonly on: readonly Channel[];
  /** Unset, it depends on each finding: fix if there is a replacement, else redraft. */
  readonly action?: Action;
  readonly reason?: string;
  readonly onError: "allow" | "block";
  readonly examples: NonNullable<RuleKeys["examples"]>;
  readonly isGuard: boolean;
  /** The passage that `find` reads, if it needs the Markdown parsed at all. */
  readonly reads?: Scope;
  readonly find: (draft: Draft) => Hit[];
}

export function defaultScope(check: Check): Scope {
  return check.isGuard ? "all" : "prose";
}

export function createRule(check: Check, keys: RuleKeys & JsonObject): Rule {
  const { id, action, reason, except, examples = [], scope = defaultScope(check) } = keys;
  const isGuard = check.isGuard ?? false;
  // A guard that looks everywhere keeps working on text that the Markdown parser cannot get through.
  const reads = isGuard && scope === "all" && !except ? undefined : scope;
  let finder: Finder | undefined;
  return {
    id,
    action,
    reason,
    examples,
    isGuard,
    reads,
    on: keys.on ?? REPLY_CHANNELS,
    onError: keys.onError ?? (isGuard ? "block" : "allow"),
    find(draft) {
      finder ??= except ? withExceptions(check.compile(keys), except) : check.compile(keys);
      return finder(reads ? draft.passage(reads) : unparsed(draft.source));
    },
  };
}

function withExceptions(find: Finder, phrases: readonly string[]): Finder {
  const index = new TermIndex(phrases);
  return (passage) => {
    const excepted = index.find(passage);
    return find(passage).filter((hit) => !overlapping(excepted, hit).some((phrase) => contains(phrase, hit)));
  };
}
