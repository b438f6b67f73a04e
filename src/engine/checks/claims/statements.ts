import { type Document, isInside } from "../../document/document";
import { type Sentence, sentencesOf } from "../../document/sentences";
import type { WorkKind } from "../../work/kinds";
import { anyOf } from "../heuristics";

/** A statement that some work has succeeded. */
export interface Claim {
  readonly sentence: Sentence;
  readonly kind: WorkKind;
  /** It is about the whole suite, or about every change. */
  readonly isAboutAll: boolean;
  /** It names a part, as "the parser tests" does. */
  readonly isAboutPart: boolean;
  readonly count?: number;
}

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
const WORKED = `(?:pass(?:es|ed|ing)?|succeed(?:s|ed)|green|clean(?:ly)?|successful(?:ly)?|happy)${NO_OBJECT}`;

/** "Tests and lint pass", "Tests: 12 passed", "12 passing tests". The group `subjects` names what worked. */
const STATEMENTS = [
  `(?<subjects>(?:${SUBJECT})(?:(?:,|,? and| &| \\+) (?:the )?(?:\\w+ )?(?:${OTHER_SUBJECT})){0,4})(?: \\([^()]{1,40}\\)| in \\S+)?(?::| [-—])?(?: ✅| ✓)?(?: all)?(?: (?<count>\\d+)(?:/\\k<count>)?)?${FILLER} ${WORKED}`,
  `(?:pass(?:es|ed)) (?:all |the |every )*(?<subjects>(?:\\d+ )?(?:${SUBJECT})(?:(?:,|,? and) (?:${OTHER_SUBJECT})){0,4})(?![\\w-])${NO_OBJECT}`,
  `(?:no|zero|0) (?<subjects>lint(?:ing|er)?|type(?:script)?|build|compilation|eslint) (?:errors|issues|warnings|problems)`,
  `(?:ran|re-?ran|run) (?:all )?(?:the )?(?:full |whole )?(?<subjects>${SUBJECT})(?: again)?(?:,? and|[:,;]| [-—]) (?:they|it|everything|all(?: \\d+)?)${FILLER} ${WORKED}`,
].map((source) => new RegExp(`(?<![\\w./-])${source}`, "gi"));
const COMPILES = new RegExp(
  `(?:^|(?:it|everything|code|project|app|crate|package|typescript) )(?:(?:now|still|also) )?(?:(?<types>type-?checks)|compiles|builds)(?: (?:clean(?:ly)?|fine|successfully)\\b|${NO_OBJECT.replace("|with|in|on|for|at", "")}| with no)`,
  "i",
);

const DONE =
  "(?= ?(?:$|[^\\w\\s\\ufffc]|(?:as|and|to|on|in|with|it|them|the|all|everything|both|that|this|these|those|your|successfully|locally)\\b))";
const WHAT = "(?:changes?|fix(?:es)?|work|everything|it|branch|commits?|that|this)";
const reportOf = (verb: string): RegExp =>
  new RegExp(
    `(?:^[^\\w\\ufffc(]*(?:(?:done|ok|good|all)\\W+)?(?:(?!it|th)${WHAT} )?|(?:^|[,;—] ?| and )I(?:'ve| have)?(?: \\w+ed[^.;]{0,60}(?:,| and))? |(?:^|[,;—] | and )(?:all |the |your |my )*${WHAT}(?:'s| is| are| ha(?:s|ve) been| were| was)(?: \\w+ed and)? |^\\W*\\w+ed\\b[^.;]{0,60}(?:,|,? and| &) )(?:(?:now|also|just|then|already|successfully|all) )*(?:force-)?${verb}${DONE}`,
    "i",
  );
const REPORTS = [
  ["commit", reportOf("committed")],
  [
    "push",
    reportOf(
      "pushed(?! (?:it |them |the \\S+ |this |that )?(?:back|down|up|into|onto|out|to (?:the )?(?:stack|queue|array|list|limit)))",
    ),
  ],
] as const;

/** Before the words: a plan, a condition, a denial, or someone else's word. */
const NOT_ASSERTED = anyOf(
  /(?:if|when(?:ever)?|once|until|unless|whether|before|assuming|provided|why|how|what|to (?:see|make|get|keep|have|confirm|check)|so that|make sure|mak(?:e|ing)|ensur\w+|verify|confirm|check(?:ing)? that|keep|require\w*)\b/,
  /(?:should|will|would|could|must|might|may|needs?|want|expect\w*|hop\w+|think|believe|probably|likely|let me|let's|going to)\b|\w+'(?:ll|d)\b/,
  /(?:not|never|no longer|none|neither|cannot|most|some|only|other|remaining)\b|\w+n't\b|no (?:\w+ )?$/,
  /(?:says?|said|claim\w*|report(?:s|ed)|mention\w*|according|told|states?|CI|pipeline|previously|earlier|originally|initially|goal|criteria|e\.g\.|example|your)\b/,
);
const NOT_NOW = anyOf(
  /^[^.;]{0,30}\b(?:if|when|only|before|earlier|previously|last (?:run|time)|[io]n (?:CI|GitHub|main|master|isolation|your)|for you|means?|is (?:required|needed))\b/,
);
/** It introduces a list of what is to be so. */
const PLAN_TITLE =
  /\b(?:plan|criteria|next steps?|to ?do|checklist|goals?|requirements?|definition of done|expected|verify|ensure|make sure|before|should|will|would|if|when|once)\b/i;

export function claimsIn(document: Document): Claim[] {
  let title = "";
  return sentencesOf(document).flatMap((sentence) => {
    const isItem = isInside(document, sentence, "list-item");
    if (!isItem)
      title = isInside(document, sentence, "heading") || sentence.text.endsWith(":") ? sentence.text : "";
    const isOpenTask = /\[ \]\s*$/.test(document.source.slice(sentence.block.start, sentence.start));
    if (sentence.text.endsWith("?") || isOpenTask || (isItem && PLAN_TITLE.test(title))) return [];
    return claimsOf(sentence);
  });
}

function claimsOf(sentence: Sentence): Claim[] {
  const { text } = sentence;
  const claims = new Map<WorkKind, Claim>();
  const add = (kind: WorkKind, { index, 0: words }: RegExpExecArray, count?: string): void => {
    // What stands before a "but", a colon or a dash does not govern the words.
    const earlier =
      text
        .slice(0, index)
        .split(/[;—] ?|, (?:but|and now|so) | - /)
        .at(-1) ?? "";
    const later = text.slice(index + words.length);
    const partOfAll = /\b(\d+)(?:\/| of | out of )(?:the )?(\d+) (?:\w+ )?$/.exec(earlier);
    if (NOT_ASSERTED.test(earlier) || NOT_NOW.test(later) || (partOfAll && partOfAll[1] !== partOfAll[2]))
      return;
    const [, quantifier, number, qualifier = ""] =
      /(?:^|\b)(?:(all|every|entire|whole|full)(?: the| of the)? )?(?:(?:\d+\/)?(\d+) )?((?:(?!(?:the|and|that|now|all|so)\b)[\w\ufffc'/-]+ ){0,3})$/i.exec(
        earlier,
      ) ?? [];
    const isAboutPart =
      /\w|\ufffc/.test(qualifier.replace(/existing|project/gi, "")) ||
      /^test\b(?! suite)| in |\(/i.test(words) ||
      /^ (?:in|for)\b/.test(later);
    const saysAll = quantifier !== undefined || /\b(?:all|every\w*)\b/i.test(words);
    claims.set(kind, {
      sentence,
      kind,
      isAboutPart,
      isAboutAll: saysAll && (kind !== "tests" || !isAboutPart),
      count: Number(count ?? number) || undefined,
    });
  };

  for (const match of STATEMENTS.flatMap((pattern) => [...text.matchAll(pattern)])) {
    const named = SUBJECTS.filter(([, words]) =>
      new RegExp(`\\b(?:${words})\\b`, "i").test(match.groups?.subjects ?? ""),
    );
    for (const [kind] of named) add(kind, match, match.groups?.count);
  }
  const compiles = COMPILES.exec(text);
  if (compiles) add(compiles.groups?.types || /^typescript/i.test(compiles[0]) ? "types" : "build", compiles);
  for (const [kind, pattern] of REPORTS) {
    const match = pattern.exec(text);
    if (match && !/\b(?:not|never)\b|n't\b/.test(match[0])) add(kind, match);
  }
  return [...claims.values()];
}

const ADMITS = anyOf(
  /(?<!\b(?:fixed|fix|fixes|resolved|was|were|had|previously) (?:the |all )?)(?:[1-9]\d*|one|two|three|a few|some) (?:\w+ ){0,3}(?:fails?|failed|failing|failures?)\b(?![^.]*\b(?:before|fixed|now pass))/,
  /still (?:fail|red|broken)|pre-?existing|unrelated|except (?:for )?\w|apart from|other than|flaky|already fail/,
  /(?:haven't|have not|didn't|did not|couldn't|could not|unable to|not) (?:yet |been )?(?:re-?)?(?:run|ran|tested|verif\w+)/,
);

/** Whether the reply itself says that something failed or was not run. */
export function disclosesShortfall(document: Document): boolean {
  return sentencesOf(document).some(({ text }) => ADMITS.test(text));
}
