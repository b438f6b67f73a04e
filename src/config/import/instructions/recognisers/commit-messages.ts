import type { Draft } from "../draft";
import type { Directive } from "../grammar/directives";
import { DETERMINERS, pattern, whole, withoutTicks } from "../grammar/phrases";
import type { BanRecogniser } from "./gate";

const MESSAGES = pattern`${DETERMINERS}(?:git )?commits?(?: messages?)?`;
const SUBJECTS = pattern`${DETERMINERS}(?:commit (?:message )?)?(?:subject(?: line)?s?|first line|summary(?: line)?|titles?|headers?)(?: of ${MESSAGES})?`;
const MUST = pattern`(?:(?:must|should|always) )*`;
const CONVENTIONAL = whole`
  (?:(?:(?:this|the) (?:project|repo\w*) |${MESSAGES} )?${MUST}(?:uses?|follows?|write|make|adhere to|stick to|be|(?:write|format) ${MESSAGES} (?:in|as|using|with|following)|commit (?:with|using)) )?
  ${DETERMINERS}(?:clean |short |standard )?(?:conventional|semantic)[- ]commits?(?: (?:messages?|format|style|spec(?:ification)?|standard|conventions?|prefixes|syntax))*(?: only)?(?: (?:for|in) (?:${MESSAGES}|messages))?(?: (?:with|without|like|such as|following|and) .*)?`;
const ONE_LINE = pattern`(?:an? )?(?:one|single|1)[- ]line(?:rs?)?`;
const SINGLE_LINE = whole`(?:keep ${MESSAGES} (?:to |on |as )?|${MESSAGES} ${MUST}(?:be|are|is) )${ONE_LINE}(?: only)?|(?:use |write |prefer )?(?:only )?${ONE_LINE} ${MESSAGES}(?: only)?`;
const ONE_LINE_ALONE = whole`${ONE_LINE}(?: only| messages?)?`;
const AT_MOST = pattern`(?:to )?(?:under|below|within|to|at most|max(?:imum)?(?: of)?|no (?:more|longer) than|less than|shorter than|<=?|≤) ?`;
const SUBJECT_LENGTH = whole`(?:(?:keep|limit) )?(?:${SUBJECTS}|${MESSAGES}):? ${MUST}(?:be |stay )?(?:${AT_MOST}|(?=.* (?:less|fewer|max)$))(\d{2,3}) ?(?:characters|chars)(?: or (?:less|fewer)| max)?`;
const PREFIXED = whole`(?:prefix|start|begin) ${MESSAGES} with (?:one of )?(?:[a-z]+:(?:,| or|, or)? ?){2,}(?:etc)?`;
const NO_BODY = whole`(?:(?:add|write|include|use) )?${DETERMINERS}(?:commit (?:message )?bod(?:y|ies)|(?:body|description) (?:in|to) ${MESSAGES}|multi-?line ${MESSAGES})`;
const NO_FULL_STOP = whole`end (?:${SUBJECTS}|${MESSAGES}) with an? (?:period|full stop|dot)|(?:trailing )?(?:period|full stop) (?:at the end(?: of (?:${SUBJECTS}|${MESSAGES}))?|(?:in|on) ${SUBJECTS})|trailing period`;
/** git and its helpers write these messages, or a variable does. */
const NOT_TYPED = String.raw`Merge |Revert |fixup!|squash!|amend!|\$`;

function messageRule(name: string, source: string, bad: string, good: string): Draft[] {
  const rule = {
    check: "regex",
    pattern: String.raw`^(?!\s*(?:${NOT_TYPED}))${source}`,
    multiline: true,
    on: ["commit"],
    scope: "all",
    // The channel also has pull requests and tags, which these conventions are not about.
    when: { runs: "git commit", not: { runs: ["gh pr", "gh issue", "gh release", "glab", "git tag"] } },
    examples: [
      { input: bad, decision: "deny" },
      { input: good, decision: "allow" },
    ],
  };
  return [{ name, rule }];
}

/** "Use conventional commits", "one-line commit messages", "keep the subject under 72 characters". */
export function commitConvention({ body, sentence, topic, asides }: Directive): Draft[] | undefined {
  // "Keep it short (50 characters or less)" has its measure in the aside.
  const measured = body.replace(/(?:short|concise|brief)$/i, (word) => asides[0] ?? word);
  const text = withoutTicks(
    topic === "commit" ? measured.replace(/conventional (?=format|style)/i, "$&commit ") : measured,
  );
  // A format that starts with a ticket or an emoji is the project's own.
  if (
    (CONVENTIONAL.test(text) ||
      (PREFIXED.test(text.replace(/[a-z]$(?<!etc)/, "$&:")) && /feat/.test(text))) &&
    !/emoji|ticket|jira|#\d/i.test(sentence)
  )
    return messageRule(
      "conventional commits",
      String.raw`(?!\s*[a-z]+(?:\([^)\n]+\))?!?: \S)\s*.+`,
      "Fixed the cache",
      "fix(cache): expire old keys",
    );
  if (
    SINGLE_LINE.test(text) ||
    (topic === "commit" &&
      ONE_LINE_ALONE.test(text) &&
      !/\bPR|body|subject|summary|pull request/i.test(sentence))
  )
    return oneLineRule();
  const [, limit] = SUBJECT_LENGTH.exec(text) ?? [];
  if (!limit || (topic !== "commit" && !/commit/i.test(text)) || /\bPR|pull request/i.test(sentence))
    return undefined;
  return messageRule(
    `commit subject ${limit}`,
    `.{${Number(limit) + 1},}`,
    "Fix the cache ".repeat(Number(limit) / 10).trim(),
    "Fix it",
  );
}

/** "No commit bodies", "don't end the subject with a period". */
export const messageBan: BanRecogniser = ({ verb = "", object }, { mood, topic }) => {
  const phrase = `${verb} ${object}`.trim();
  if (mood !== "forbid" || (topic !== "commit" && !/commit/i.test(phrase))) return undefined;
  if (NO_BODY.test(phrase)) return oneLineRule();
  return NO_FULL_STOP.test(phrase)
    ? messageRule("no full stop in subject", String.raw`.*\w\.(?=\n|$)`, "Fix the cache.", "Fix the cache")
    : undefined;
};

function oneLineRule(): Draft[] {
  return messageRule(
    "one line commits",
    String.raw`.+\n\s*(?![\w-]+-[Bb]y:)\S.*`,
    "Fix the cache\n\nIt kept old keys.",
    "Fix the cache",
  );
}
