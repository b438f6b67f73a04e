import type { ToolNames } from "./capabilities";
import { type Channel, REPLY_CHANNELS } from "./channels";
import type { Check, CheckContext, Hit, Need, Question } from "./checks/check";
import { withRuleKeys } from "./checks/rule-keys";
import { looksLikeMask } from "./checks/default-mask";
import { type Conditions, everySetIn } from "./conditions/conditions";
import type { Origin } from "./deadline";
import { plainDocument, type Scope, SourceText } from "./document/document";
import type { NodeType } from "./document/nodes";
import { countWords, STREAM_MARGIN } from "./document/word-count";
import { isJsonObject, type JsonObject } from "./json";
import { once } from "./once";
import type { OuterProjects } from "./outer-project";
import type { Example } from "./review/examples";

export const ACTIONS = ["fix", "redraft", "block", "warn"] as const;
/** What a rule does about a finding. */
export type Action = (typeof ACTIONS)[number];

/** A check bound to a rule's options and scope. */
export type RuleFinder = (text: SourceText, context: CheckContext) => Hit[];

/** Where a rule or a nudge comes from, and who may change it. */
export interface Provenance {
  /** No later layer changes it or switches it off. */
  readonly locked?: boolean;
  /** The `file:line` of the instruction that it was made from. */
  readonly source?: string;
  /** A hash of that instruction's text. */
  readonly sourceHash?: string;
}

/** The keys that every rule has in a rule file, once they are valid. */
export interface RuleKeys extends Provenance {
  readonly id: string;
  readonly action?: Action;
  readonly reason?: string;
  readonly on?: readonly Channel[];
  readonly paths?: readonly string[];
  readonly platforms?: readonly string[];
  readonly retry?: "hidden" | "turn";
  readonly scope?: Scope | "comments";
  readonly when?: Conditions;
  readonly except?: readonly string[];
  readonly in?: readonly NodeType[];
  readonly delete?: "sentence";
  readonly onError?: "allow" | "block";
  readonly examples?: readonly Example[];
}

/** All that a rule is made from, as plain data. */
export interface RuleSource {
  readonly keys: RuleKeys & JsonObject;
  readonly origin: Origin;
}

interface RuleBase
  extends
    RuleSource,
    Provenance,
    Pick<RuleKeys, "id" | "reason" | "paths" | "platforms" | "examples" | "when"> {
  readonly outer?: OuterProjects;
  readonly on: readonly Channel[];
  /** A finding with no replacement is redrafted even when this is `fix`. */
  readonly action: Action;
  readonly retry: "hidden" | "turn";
  readonly onError: "allow" | "block";
  readonly isGuard: boolean;
  /** What the rule writes in place of what it finds, if that is one fixed text. */
  readonly mask?: string;
  readonly isForLastMessage: boolean;
  readonly needs: readonly Need[];
  readonly needsWhole: boolean;
  /** The rule as an instruction to the model. It is empty if the model need not know. */
  readonly brief: (tools: ToolNames) => string;
  /** The document that its finder reads, if it needs the Markdown parsed at all. */
  readonly reads?: Scope;
  /** In a source file, it reads the comments alone: `always`, or unless the file's other text may be prose. */
  readonly readsComments?: "always" | "of code";
  readonly unfinishedAt?: (text: string, wordsBefore?: number) => number | undefined;
  /** The count of words past which the length of a text makes no difference to it. It is 0 if length never does. */
  readonly countsUpTo: number;
  readonly mayFind?: (text: string) => boolean;
  readonly filesIn?: (text: string) => string[];
}

/** What a rule runs, by the kind of its check. */
type RuleBody =
  | { readonly kind: "finder"; readonly load: () => Promise<RuleFinder> }
  | { readonly kind: "footer"; readonly footer: (context: CheckContext) => string | undefined }
  | { readonly kind: "judge"; readonly question: Question };

/** A valid rule with its defaults filled in. */
export type Rule = RuleBase & RuleBody;

const NEVER_PROSE: readonly NodeType[] = [
  "quotation",
  "code-block",
  "inline-code",
  "link-definition",
  "html",
  "comment",
];

export function defaultScope(check: Check, nodeTypes: readonly NodeType[] = []): Scope {
  return check.isGuard || nodeTypes.some((type) => NEVER_PROSE.includes(type)) ? "all" : "prose";
}

export function createRule(check: Check, keys: RuleKeys & JsonObject, origin: Origin): Rule {
  const { id, reason, except, paths, platforms, examples, when, locked, source, sourceHash } = keys;
  const scope = scopeOf(check, keys);
  const needs = check.needs?.(keys) ?? [];
  const { isGuard = false, isForLastMessage = false, defaults } = check;
  const usualAction = defaults?.action ?? (check.cannotFix?.(keys) ? "redraft" : "fix");
  const action = keys.action ?? (keys.delete ? "fix" : usualAction);
  // A guard that looks everywhere keeps working on text that the Markdown parser cannot get through.
  const readsPlainText = isGuard && scope === "all" && !except && !keys.in && !keys.delete;
  const reads = check.kind === "finder" && !readsPlainText ? scope : undefined;
  // The terms of a block rule are what must not be repeated, so the model is not given them.
  const hidesTerms = action === "block" && !isGuard;

  return {
    ...{
      keys,
      origin,
      id,
      reason,
      paths,
      platforms,
      examples,
      action,
      isGuard,
      isForLastMessage,
      reads,
      when,
      needs,
    },
    ...{ locked, source, sourceHash },
    ...bodyOf(check, keys, reads),
    on: keys.on ?? (keys.scope === "comments" ? ["file"] : REPLY_CHANNELS),
    readsComments:
      keys.scope === "comments"
        ? "always"
        : scope === "all" || check.kind !== "finder"
          ? undefined
          : "of code",
    retry: keys.retry ?? defaults?.retry ?? "hidden",
    onError: keys.onError ?? (isGuard || action === "block" || writesMask(keys) ? "block" : "allow"),
    mask: typeof keys.replace === "string" && !keys.replace.includes("$") ? keys.replace : undefined,
    // In a stream, a check on the session or on a last message only suspects, which is no ground for a fix.
    needsWhole:
      (check.needsWhole?.(keys) ?? false) ||
      (keys.delete !== undefined && (needs.includes("session") || isForLastMessage)),
    brief: (tools) =>
      [!hidesTerms && !(reason && check.isPattern) && check.brief?.(keys, tools), reason]
        .filter(Boolean)
        .join(" "),
    unfinishedAt: unfinishedAtFor(check, keys),
    countsUpTo: Math.max(check.countsUpTo?.(keys) ?? 0, lengthToKnow(keys)),
    mayFind: check.mayFind?.bind(check),
    filesIn: check.filesIn?.bind(check),
  };
}

/** How the text that a rule is given is read. For `comments`, that text is the comments as Markdown. */
function scopeOf(check: Check, { scope, in: nodeTypes }: RuleKeys): Scope {
  if (scope !== "comments") return scope ?? defaultScope(check, nodeTypes);
  return check.isPattern ? "text" : defaultScope(check, nodeTypes);
}

/** A rule on the length of a reply holds a stream until that is known. */
function unfinishedAtFor(check: Check, keys: RuleKeys & JsonObject): Rule["unfinishedAt"] {
  const length = lengthToKnow(keys);
  if (length === 0 && !check.unfinishedAt) return undefined;
  return (text, wordsBefore = 0) => {
    const missing = length - wordsBefore;
    const mayBeShort =
      missing > 0 && text !== "" && countWords(new SourceText(text).document("prose")) < missing;
    return mayBeShort ? 0 : check.unfinishedAt?.(text, keys, wordsBefore);
  };
}

/** The count of words at which a stream has settled every `shorterThan` of a rule. */
function lengthToKnow({ when }: RuleKeys): number {
  const limit = Math.max(0, ...everySetIn(when).map(({ shorterThan = 0 }) => shorterThan));
  return limit > 0 ? limit + STREAM_MARGIN : 0;
}

/** Whether any of a rule's replacements looks like a mask. */
function writesMask({ replace, words }: JsonObject): boolean {
  const replacements = [replace, ...(isJsonObject(words) ? Object.values(words) : [])];
  return replacements.some((text) => typeof text === "string" && looksLikeMask(text));
}

function bodyOf(check: Check, keys: RuleKeys & JsonObject, reads: Scope | undefined): RuleBody {
  switch (check.kind) {
    case "footer":
      return { kind: "footer", footer: (context) => check.footer(keys, context) };
    case "judge":
      return { kind: "judge", question: check.question(keys) };
    case "finder": {
      const load = once(async (): Promise<RuleFinder> => {
        const find = withRuleKeys(await check.compile(keys), keys);
        return (text, context) => find(reads ? text.document(reads) : plainDocument(text.source), context);
      });
      return { kind: "finder", load };
    }
  }
}
