import type { Draft } from "../draft";
import type { Directive } from "../grammar/directives";
import { DETERMINERS, pattern, whole, withoutTicks } from "../grammar/phrases";

const MESSAGES = pattern`${DETERMINERS}(?:git )?commits?(?: messages?)?`;
const SUBJECTS = pattern`${DETERMINERS}(?:commit (?:message )?)?(?:subject(?: line)?s?|first line|summary(?: line)?|titles?|headers?)(?: of ${MESSAGES})?`;
const MUST = pattern`(?:(?:must|should|always) )*`;
const CONVENTIONAL = whole`
  (?:(?:(?:this|the) (?:project|repo\w*) |${MESSAGES} )?${MUST}(?:uses?|follows?|write|make|adhere to|stick to|be|(?:write|format) ${MESSAGES} (?:in|as|using|with|following)|commit (?:with|using)) )?
  ${DETERMINERS}(?:conventional|semantic)[- ]commits?(?: (?:messages?|format|style|spec(?:ification)?|standard|conventions?|prefixes|syntax))*(?: only)?(?: (?:for|in) (?:${MESSAGES}|messages))?(?: (?:with|like|such as) .*)?`;
const ONE_LINE = pattern`(?:an? )?(?:one|single|1)[- ]line(?:rs?)?`;
const SINGLE_LINE = whole`(?:keep ${MESSAGES} (?:to |on |as )?|${MESSAGES} ${MUST}(?:be|are|is) )${ONE_LINE}(?: only)?|(?:use |write |prefer )?(?:only )?${ONE_LINE} ${MESSAGES}(?: only)?`;
const AT_MOST = pattern`(?:to )?(?:under|below|within|to|at most|max(?:imum)?(?: of)?|no (?:more|longer) than|less than|shorter than|<=?|≤) ?`;
const SUBJECT_LENGTH = whole`(?:(?:keep|limit) )?${SUBJECTS}:? ${MUST}(?:be |stay )?${AT_MOST}(\d{2,3}) ?(?:characters|chars)(?: or (?:less|fewer))?`;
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
export function commitConvention({ body, sentence, topic }: Directive): Draft[] | undefined {
  const text = withoutTicks(body);
  // A format that starts with a ticket or an emoji is the project's own.
  if (CONVENTIONAL.test(text) && !/emoji|ticket|jira|#\d/i.test(sentence))
    return messageRule(
      "conventional commits",
      String.raw`(?!\s*[a-z]+(?:\([^)\n]+\))?!?: \S)\s*.+`,
      "Fixed the cache",
      "fix(cache): expire old keys",
    );
  if (SINGLE_LINE.test(text)) return oneLineRule();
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

export function oneLineRule(): Draft[] {
  return messageRule(
    "one line commits",
    String.raw`.+\n\s*(?![\w-]+-[Bb]y:)\S.*`,
    "Fix the cache\n\nIt kept old keys.",
    "Fix the cache",
  );
}
