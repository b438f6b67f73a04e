import type { Statement } from "../statements";
import { anywhere, cutAt, lookUp, NEVER, pattern, whole } from "./phrases";
import { isImperative, verbAndRest } from "./verbs";

// What headings, lead-ins, labels and table headers add to a sentence.

/** The kind of text that a section is about. */
export type Topic = "commit" | "code" | "docs" | "reply" | "product";

/** A sentence made whole, so that it can be read without its surroundings. */
export interface Reading {
  readonly text: string;
  /** The lead-in or heading that went into it. */
  readonly leadIn?: string;
  readonly topic?: Topic;
  /** A heading or lead-in that limits it to some situation. */
  readonly condition?: string;
  readonly isExample?: boolean;
}

const SYMBOLS =
  /^(?:[\p{Extended_Pictographic}\ufe0f\u200d✓✗✘•→!]\s*|\d+(?:\.\d+)*[.)] )+|\s*[\p{Extended_Pictographic}\ufe0f]+$/gu;
const CROSS = /^[❌🚫⛔✗✘🛑]/u;
/** A crossed line that says what happens is an example of a failure, in some setting. */
const OUTCOME = /→|->|\b(?:fails?|errors?|breaks?|won't)\b/i;
const TICK = /^[✅✓✔]/u;
const HAS_MOOD = new RegExp(`^(?:you |please )?(?:${NEVER}|always|must|only|prefer|instead)(?!\\w)`, "i");

const NEGATIVE_LIST = whole`
  (?:(?:absolutely|strictly|hard|absolute|common|critical) )?(?:
  (?:(?:things|what|patterns|actions|behaviou?rs|commands) )?(?:(?:you|claude|agents?) )?(?:to )?${NEVER}(?: to)?(?: (?:do|does|allowed|permitted))?(?: (?:this|these|any of these|(?:any of )?the following))?(?: things)?(?: list| rules)?|
  don'?ts|do nots|nevers|no-?nos|off[- ]limits|prohibitions|
  (?:the following (?:\w+ )?(?:are|is) (?:strictly )?)?(?:forbidden|prohibited|banned|disallowed|blocked)(?: (?:git |shell |code )?(?:actions|behaviou?rs|commands|operations|patterns|practices|flags|tools))?)`;
const WORDS = pattern`(?:words|phrases|terms|expressions|vocabulary|language|openers)(?: (?:and|or|&) (?:words|phrases))?`;
/** For each kind of lead-in, the sentence that it makes of an item. */
const TEMPLATES: readonly (readonly [RegExp, string])[] = [
  [
    whole`(?:banned|forbidden|prohibited) ${WORDS}|${WORDS} (?:to (?:avoid|never use)|(?:not|never) to use|I hate)|${NEVER} (?:us(?:e|ing) |say(?:ing)? |write )?(?:any of )?(?:these|the following) ${WORDS}|${NEVER} say`,
    "never use the words $",
  ],
  [NEGATIVE_LIST, "never $"],
  [
    whole`(?:protected|read-only|off[- ]limits) (?:files|paths|directories|folders)|(?:files|paths|directories|folders)(?: (?:you|that you))? (?:(?:to |must |should )?(?:never|not)(?: to)? (?:edit|modify|touch|change)|to leave alone)|hands off|leave (?:these )?alone`,
    "never edit $",
  ],
  [
    whole`(?:always )?(?:ask|check with me|confirm)(?: (?:me|the user|user))?(?: first| before(?: you| doing)?)|(?:(?:actions|commands|things) (?:that )?)?(?:requires?|requiring|needs?) (?:my |explicit |user )*(?:approval|permission|confirmation)`,
    "ask before $",
  ],
  [whole`(?:pre-?commit (?:checklist|checks|steps|requirements))`, "$ before committing"],
];
const PLACEHOLDER =
  /\b(?:do )?(?:any of |all of )?(?:these|the following)(?: (?:commands|files|directories|folders|paths|flags|tools|things|actions|operations|checks))?\b/i;
const BEFORE = anywhere`before (?:(?:every|each|any|a|you) )?(?:git )?(?:commit|push|(?:open|creat|submitt?)\w* an? (?:PR|pull request))\w*`;
const ONLY_BEFORE = whole`(?:(?:always|you must|must|run|checks|checklist|required|verify) )*before [\w ]+?(?:,? (?:always|you must|run|do|checklist))*`;

const EXAMPLE = whole`(?:(?:for|an?|good|bad|some|usage) )*(?:examples?|e\.g\.?)(?: \w+)?|bad|good|wrong|incorrect|before|after|(?:.* )?(?:says?|said|used to|previously|old rules?|deprecated rules?|myths?)`;
const CONDITION = anywhere`^(?:in|on|after|before|once|only|as an?|to (?!avoid)\w+)|when(?:ever)?|if|unless|while|during|until|(?:^|rules |guidelines |instructions |notes |conventions |only |steps |checklist )for|except|exceptions?|mode|phase \w+|step \d+|(?:sub-?agents?|reviewers?|orchestrator) (?:must|should|rules)`;
/** Conditions that always hold where a rule on their subject would act. */
const NO_CONDITION = anywhere`
  if you are an? (?:ai|llm)(?: agent| assistant)?|(?:when(?:ever)?|while|for|in|on) (?:you(?:'re| are)? )?(?:(?:explicitly )?(?:asked|told) to )?(?:
  (?:commit|committing|respond|responding|replying|answering|coding|writing)(?: (?:code|changes|to me))?|
  (?:(?:writ|creat|mak|edit|us|modify|chang|runn)(?:e|ing)? |working (?:with|in|on) |talking to |contributing to )?(?:(?:an?|the|this|all|any|every|my|existing|new) )*(?:
  (?:git )?commits?(?: messages?)?|git|PRs?|pull requests?|code|changes|commands|me|projects?|repo(?:sitor(?:y|ies)|s)?|codebase|sessions?|responses|
  (?:ai |coding )*(?:claude(?: code)?|agents?|assistants?|llms?|ai|copilot|gemini|codex)|(?:python|typescript|javascript|node|go|rust)(?: code| projects)?))(?=$|[,:]| (?:and|or) )`;

const TOPICS: readonly (readonly [RegExp, Topic])[] = [
  [anywhere`commits?|committing|git|pull requests?|PRs?|version control`, "commit"],
  [
    anywhere`communicat\w+|respon\w+|repl(?:y|ies|ying)|tone|voice|chat|conversation|interaction|personality`,
    "reply",
  ],
  [
    anywhere`ui|ux|icons?|design system|copy|marketing|brand|i18n|locali[sz]ation|translations?|emails?|blog|logging|logs|slack`,
    "product",
  ],
  [anywhere`docs?|documentation|readme|markdown`, "docs"],
  [anywhere`(?<!claude )code|coding|comments|naming|typescript|javascript|python|rust`, "code"],
];

/** Without emoji, numbering, asides and the closing colon. */
function bare(title: string): string {
  return title
    .replace(SYMBOLS, "")
    .replace(/ \([^()]*\)(?=:?$)| [-–—] [A-Z ]+$/, "")
    .replace(/\s*[:.!]+$/, "")
    .trim();
}

export function readInContext(statement: Statement): Reading {
  const written = statement.cells
    ? sentenceOfRow(statement.cells, statement.leadIns[0] ?? statement.headings[0])
    : statement.text;
  const { labels, rest } = withoutLabels(written.replace(SYMBOLS, ""));
  const { leadIns, headings, startsItem } = statement;
  // The title of the whole file names its reader, and no situation.
  const titles = [...labels, ...leadIns, ...headings.slice(0, headings.length > 1 ? -1 : 1)].map(bare);
  const candidates = [...labels, ...(startsItem || statement.cells ? [leadIns[0] ?? headings[0] ?? ""] : [])];
  const completions = candidates.map((each) =>
    TICK.test(written) ? undefined : completed(bare(each), rest),
  );
  const leadIn = candidates.find((_, i) => completions[i]);
  const crossed = CROSS.test(written) && !HAS_MOOD.test(rest) && !OUTCOME.test(rest) ? `never ${rest}` : rest;
  const others = titles.filter((title) => leadIn === undefined || title !== bare(leadIn));
  const isFileTitle = (title: string): boolean =>
    title === bare(headings.at(-1) ?? "") && !/^(?:when|if)\b/i.test(title);
  return {
    text: completions.find(Boolean) ?? crossed,
    leadIn: leadIn !== undefined && labels.includes(leadIn) ? undefined : leadIn,
    topic: titles.map((title) => lookUp(TOPICS, title)).find(Boolean),
    condition: others.find((title) => !isFileTitle(title) && isCondition(title)),
    isExample: others.some((title) => EXAMPLE.test(title)),
  };
}

export function isCondition(title: string): boolean {
  return CONDITION.test(title.replace(NO_CONDITION, "").replace(BEFORE, "").trim());
}

export function topicOf(text: string): Topic | undefined {
  return lookUp(TOPICS, text);
}

/** "IMPORTANT: Git: never push" has two labels. The nearest comes first. */
function withoutLabels(text: string): { labels: string[]; rest: string } {
  const [label, rest] = cutAt(text, /: | [-–—]+ /);
  const isTitle = label.split(" ").length <= 5 && !/[`"]/.test(label) && !HAS_MOOD.test(label);
  const isCommand = isImperative(label) && /^\w+ .*\b(?:not|before|only|in)\b|^use /i.test(label);
  const isLeadIn = text.startsWith(`${label}:`) && completed(bare(label), rest ?? "") !== undefined;
  if (!rest || !(isLeadIn || (isTitle && !isCommand))) return { labels: [], rest: text };
  const inner = withoutLabels(rest.replace(SYMBOLS, ""));
  return { labels: [...inner.labels, label], rest: inner.rest };
}

/** The sentence that a lead-in such as "Never run these commands" makes with one of its items. */
function completed(leadIn: string, item: string): string | undefined {
  const [head, tail] = cutAt(item.replace(/[.;,]$/, ""), / [-–—→]+ |: |; /);
  const fill = (template: string): string => template.replace("$", () => head) + (tail ? `; ${tail}` : "");
  if (/^package manager$/i.test(leadIn))
    return HAS_MOOD.test(item) || isImperative(item) ? undefined : fill("use $");
  if (/^commit(?:s| (?:messages?|style|format))$/i.test(leadIn) && /^conventional/i.test(item))
    return fill("use $");

  const [before] = ONLY_BEFORE.test(leadIn) ? (BEFORE.exec(leadIn) ?? []) : [];
  if (before) return HAS_MOOD.test(item) && !/^always/i.test(item) ? undefined : fill(`$ ${before}`);
  const template = lookUp(TEMPLATES, leadIn) ?? templateIn(leadIn);
  // An item may have a mood of its own, or say what to do instead.
  const standsAlone =
    HAS_MOOD.test(item) || /\b(?:instead|rather than|over|not)\b/i.test(head.replace(/\(.*\)|,.*/, ""));
  if (!template || standsAlone) return undefined;
  const hasVerb = verbAndRest(head)[0] !== undefined;
  return hasVerb && /\b(?:run|use|edit|modify|touch) \$/i.test(template) ? undefined : fill(template);
}

/** A lead-in that is an instruction with a gap for its items. */
function templateIn(leadIn: string): string | undefined {
  if (!HAS_MOOD.test(leadIn) && !/^(?:ask|run)\b/i.test(leadIn)) return undefined;
  if (PLACEHOLDER.test(leadIn)) return leadIn.replace(PLACEHOLDER, () => "$");
  const [, start, end = ""] =
    /^(.*?\b(?:never|not|n't|run|use|edit|modify|touch|change|commit|import|include|add))((?: (?:without|unless) .*| directly| manually| by hand)?)$/i.exec(
      leadIn,
    ) ?? [];
  return start && `${start} $${end}`;
}

const BAD_COLUMN = whole`(?:${NEVER}|not)(?: (?:use|run|say|do|write))?(?: this)?|instead of|forbidden|banned|prohibited|wrong|bad|incorrect`;
const GOOD_COLUMN = whole`(?:always |do )?(?:use|run|say|write|do|prefer(?:red)?)(?: this)?(?: instead)?|instead|always|replacement|alternative|right|good|correct`;

/** A row under "Don't" and "Use" becomes "never X; use Y". In other tables the cells are read as clauses. */
function sentenceOfRow(cells: NonNullable<Statement["cells"]>, title = ""): string {
  const under = (column: RegExp, symbol: RegExp): readonly [string, string] | undefined =>
    cells.find(([header, text]) => /\w/.test(text) && (column.test(bare(header)) || symbol.test(header)));
  const [bad, good] = [under(BAD_COLUMN, CROSS), under(GOOD_COLUMN, TICK)];
  if (!bad) return cells.flatMap(([, text]) => text || []).join(" - ");
  if (HAS_MOOD.test(bad[1])) return bad[1];
  const isWording = [title, ...cells.map(([header]) => header)].some((each) =>
    /\b(?:say|write|words?|wording|terms?|terminology|phrases?|vocabulary)\b/i.test(each),
  );
  const quoted = (text: string): string => (isWording && !/["`]/.test(text) ? `"${text}"` : text);
  if (good && !verbAndRest(bad[1])[0])
    return `use ${quoted(good[1].replace(/^use /i, ""))} instead of ${quoted(bad[1])}`;
  return `never ${isWording ? "say " : ""}${quoted(bad[1])}`;
}
