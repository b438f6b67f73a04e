import type { Draft } from "../draft";
import type { Reading } from "../grammar/context";
import { anywhere, pattern, splitAt, withoutTicks } from "../grammar/phrases";

// People word this in countless ways, and the pack stops nothing but an agent's credit. So here, unlike
// elsewhere, it is enough to find the subject and to count the negations before it.

const AGENT = pattern`claude(?: code)?|anthropic|ai|llms?|copilot|cursor|codex|gemini|(?:ai )?(?:agent|assistant)|yourself`;
const CREDIT = anywhere`
  co-? ?author(?:s|ed|ship|ing)?|(?:generated|made|created|written) (?:with|by)(?: \[?${AGENT}|(?:\.{3}|…)?")|
  (?:${AGENT}|tool|model|bot)[- ](?:\w+ )?(?:attributions?|signatures?|credits?|branding|footers?|trailers?|watermarks?|bylines?)|claude[- ]session|
  attribution (?:lines?|footers?|trailers?)|sign (?:\w+ )?commits as ${AGENT}|${AGENT} as (?:an? |the )?author`;
/** These are about credit only where commits are the subject. */
const MENTION = anywhere`(?:mention|reference|credit)\w*(?: of| to| that)? (?:an? |the )?${AGENT}(?![./-]\w{2}\b)|${AGENT} (?:mentions?|references?)`;
const BARE_CREDIT = anywhere`attributions?|sign that an? ai`;
const COMMITS = anywhere`commits?|committing|git|PRs?|pull requests?`;
const NEGATION =
  /\b(?:never|no|not|without|avoid|omit|skip|strip|remove|drop|forget|exclude|leave out)\b|n't\b/gi;
const LIMIT = anywhere`unless|except|humans?|other (?:people|authors)|need|have to|required|if`;
const CLAUSE_BREAK =
  /; | [-–—]+ |: |, (?=never|no |do not|don't|always)| (?:and|but) (?=never|no |do not|don't|always)/;

const NO_MENTION: Draft = {
  name: "no Claude in commits",
  rule: {
    check: "regex",
    pattern: "(?<![./\\w-])(?:Claude|Anthropic)(?![./-]?\\w)",
    on: ["commit"],
    examples: [
      { input: "Fix the cache, as Claude advised", decision: "deny" },
      { input: "Update CLAUDE.md", decision: "allow" },
    ],
  },
};

/** "No Co-Authored-By trailers", "never mention Claude in commits". `condition` is what limits the sentence, if anything does. */
export function attributionBan({ text, topic }: Reading, condition: string | undefined): Draft[] | undefined {
  if (condition !== undefined && (!COMMITS.test(condition) || /unless|except/i.test(condition)))
    return undefined;
  const isOnCommits = topic === "commit" || COMMITS.test(text);
  for (const clause of splitAt(text, CLAUSE_BREAK).map(withoutTicks)) {
    const mention = isOnCommits ? MENTION.exec(clause) : null;
    const found = mention ?? CREDIT.exec(clause) ?? (isOnCommits ? BARE_CREDIT.exec(clause) : null);
    if (!found) continue;
    // "Neither A nor B" and "no A, no B" say it once.
    const before = clause.slice(0, found.index).replace(/\b(?:or|nor) (?:no|not)\b/gi, "");
    const isForbidden = (before.match(NEGATION)?.length ?? 0) % 2 === 1;
    const isLimited = LIMIT.test(clause.replace(/\beven if\b.*|\bif you ever\b.*/i, ""));
    const isElsewhere = !isOnCommits && /\b(?:in|to|on) (?!any|this)/i.test(clause.slice(found.index));
    return isForbidden && !isLimited && !isElsewhere
      ? [{ pack: "no-attribution" }, ...(mention ? [NO_MENTION] : [])]
      : undefined;
  }
  return undefined;
}
