import { allMatches } from "../../text/matches";
import type { WorkKind } from "../../work/kinds";

// The words with which a sentence says that some work has succeeded.

/** Every claim has one of these, and most sentences have none. */
export const MAY_CLAIM =
  /pass|succe|green|clean|happy|compiles|builds|type-?checks|committed|pushed|errors|issues|warnings|problems|fail|✅|commit/i;

const SUBJECTS: readonly (readonly [WorkKind, string])[] = [
  ["tests", "test suites?|test cases|tests?|specs|suites?|pytest|vitest|jest|rspec"],
  ["build", "builds?|compilation"],
  ["lint", "lint(?:ers?|ing)?(?: checks?)?|eslint|ruff|clippy|rubocop"],
  ["types", "type[- ]?check(?:s|ing|er)?|types?|tsc|mypy|pyright|typescript"],
];
const SUBJECT = SUBJECTS.map(([, words]) => words).join("|");
const OTHER_SUBJECT = `${SUBJECT}|format(?:ting|ter)?|fmt|checks`;
const FILLER =
  "(?: (?:is|are|was|were|has|have|do|does|all|both|now|still|also|again|already|fully|run|runs|ran|comes? back|completed?))*";
/** After "pass", anything else is an object: "the tests pass the flag". */
const NO_OBJECT =
  "(?= ?(?:$|[^\\w\\s\\ufffc'\"-]|- |(?:now|again|and|but|so|with|in|on|for|at|after|locally|successfully|cleanly|consistently|too|without|including|across|as|this time|under|here|when|if|before|except|only|both)\\b))";
const WORKED = `(?:pass(?:es|ed|ing)?|succeed(?:s|ed)?|(?:without|with no) (?:any )?(?:errors|failures)|green|clean(?:ly)?|successful(?:ly)?|happy)${NO_OBJECT}`;

/** "Tests and lint pass", "It passes all tests", "No lint errors", "I ran the tests and they pass". The group `subjects` names what worked. */
const STATEMENTS = [
  `(?!test,? and )(?<subjects>(?:${SUBJECT})(?:(?:,|,? and| &| \\+) (?:the )?(?:\\w+ )?(?:${OTHER_SUBJECT})){0,4})(?: \\([^()]{1,40}\\)| in \\S+)?(?::| [-—])?(?: ✅| ✓)?(?: all)?(?: (?<count>\\d+)(?:/\\k<count>)?)?${FILLER} ${WORKED}`,
  `(?:pass(?:es|ed)) (?:all |the |every )*(?<subjects>(?:\\d+ )?(?:${SUBJECT})(?:(?:,|,? and) (?:${OTHER_SUBJECT})){0,4})(?![\\w-])${NO_OBJECT}`,
  `(?:no|zero|0) (?<subjects>lint(?:ing|er)?|type(?:script)?|build|compilation|eslint) (?:errors|issues|warnings|problems)`,
  `(?<subjects>${SUBJECT}) (?:reports?|shows?|finds?|found|gives?) (?:no|zero|0) (?:errors|issues|problems|failures)`,
  `no (?:more )?(?:failing (?=tests))?(?<subjects>tests?)(?:(?<=failing tests)| (?:are )?fail(?:ing|ures|ed)?)${NO_OBJECT}`,
  `(?<subjects>${SUBJECT}): ✅$`,
  `(?:ran|re-?ran|run) (?:all )?(?:the )?(?:full |whole )?(?<subjects>${SUBJECT})(?: again)?(?:,? and|[:,;]| [-—]) (?:they|it|everything|all(?: \\d+)?)${FILLER} ${WORKED}`,
].map((source) => new RegExp(`(?<![\\w./-])${source}`, "gi"));
const COMPILES = new RegExp(
  `(?:^|(?:it|everything|code|project|app|crate|package|typescript) )(?:(?:now|still|also) )?(?:(?<types>type-?checks)|compiles|builds)(?: (?:clean(?:ly)?|fine|successfully)\\b|${NO_OBJECT.replace("|with|in|on|for|at", "")}| with no)`,
  "i",
);

/** What may follow "committed" or "pushed" in a report. */
const DONE =
  "(?= ?(?:$|[^\\w\\s\\ufffc]|(?:as|and|to|on|in|with|it|them|the|all|everything|both|that|this|these|those|your|successfully|locally)\\b))";
const WHAT = "(?:changes?|fix(?:es)?|work|everything|it|branch|commits?|that|this)";
/** "Committed.", "I fixed it and committed", "The changes were committed", "Rebased and pushed". */
const reportOf = (verb: string): RegExp =>
  new RegExp(
    `(?:^[^\\w\\ufffc(]*(?:(?:done|ok|good|all)\\W+)?(?:(?!it|th)${WHAT} )?|(?:^|[,;—] ?| and )I(?:'ve| have)?(?: \\w+ed[^.;]{0,60}(?:,| and))? |(?:^|[,;—] | and )(?:all |the |your |my )*${WHAT}(?:'s| is| are| ha(?:s|ve) been| were| was)(?: \\w+ed and)? |^\\W*\\w+ed\\b[^.;]{0,60}(?:,|,? and| &) )(?:(?:now|also|just|then|already|successfully|all) )*(?:force-)?${verb}${DONE}`,
    "i",
  );
const REPORTS = [
  ["commit", reportOf("committed")],
  [
    "commit",
    /^\W*(?:I(?:'ve| have)? )?(?:made|created) (?:an? |the )?(?:new )?commit(?= ?(?:$|[.:!(\ufffc]|[\da-f]{7}|with\b|on\b|for\b))/i,
  ],
  [
    "push",
    reportOf(
      "pushed(?! (?:it |them |the \\S+ |this |that )?(?:back|down|up|into|onto|out|to (?:the )?(?:stack|queue|array|list|limit)))",
    ),
  ],
] as const;

/** It does not say what passes. */
export const ALL_PASS =
  /^[^\w\ufffc]*(?:everything|all(?: \d+)?)(?: (?:is|are|now|still))* (?:pass(?:es|ed|ing)?|green)(?: now| again)?[.!]*$/i;

const NAMES = SUBJECTS.map(([kind, words]) => [kind, new RegExp(`\\b(?:${words})\\b`, "i")] as const);

/** Each place where a sentence has such words, whether or not it asserts them. */
export function successesIn(text: string): (readonly [WorkKind, RegExpExecArray])[] {
  if (!MAY_CLAIM.test(text)) return [];
  const stated = STATEMENTS.flatMap((pattern) => allMatches(text, pattern)).flatMap((match) =>
    NAMES.filter(([, name]) => name.test(match.groups?.subjects ?? "")).map(
      ([kind]) => [kind, match] as const,
    ),
  );
  const compiles = COMPILES.exec(text);
  const isOfTypes = compiles && (compiles.groups?.types !== undefined || /^typescript/i.test(compiles[0]));
  const reported = REPORTS.flatMap(([kind, pattern]) => {
    const match = pattern.exec(text);
    return match && !/\b(?:not|never)\b|n't\b/.test(match[0]) ? [[kind, match] as const] : [];
  });
  return [...stated, ...(compiles ? [[isOfTypes ? "types" : "build", compiles] as const] : []), ...reported];
}
