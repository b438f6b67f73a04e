import type { Statement } from "../statements";
import { BEFORE, completed } from "./lead-ins";
import { bare, CROSS, HAS_MOOD, OUTCOME, SYMBOLS, TICK } from "./marks";
import { anywhere, cutAt, lookUp, whole } from "./phrases";
import { sentenceOfRow } from "./tables";
import { isImperative } from "./verbs";

// What headings, lead-ins, labels and table headers add to a sentence.

/** The kind of text that a section is about. */
export type Topic = "commit" | "code" | "docs" | "reply" | "tests" | "product";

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

const EXAMPLE = whole`(?:(?:for|an?|good|bad|some|usage) )*(?:examples?|e\.g\.?)(?: \w+)?|bad|good|wrong|incorrect|before|after|(?:.* )?(?:says?|said|used to|previously|old rules?|deprecated rules?|myths?)`;
const CONDITION = anywhere`^(?:in|on|after|before|once|only|as an?|to (?!avoid)\w+)|when(?:ever)?|if|unless|while|during|until|(?:^|rules |guidelines |instructions |notes |conventions |only |steps |checklist )for|except|exceptions?|mode|phase \w+|step \d+|(?:sub-?agents?|reviewers?|orchestrator) (?:must|should|rules)`;
/** Conditions that always hold where a rule on their subject would act. */
const NO_CONDITION = anywhere`
  if you are an? (?:ai|llm)(?: agent| assistant)?|(?:when(?:ever)?|while|for|in|on) (?:you(?:'re| are)? )?(?:(?:explicitly )?(?:asked|told) to )?(?:
  (?:commit|committing|respond|responding|replying|answering|coding|writing)(?: (?:code|changes|to me))?|
  (?:(?:writ|creat|mak|edit|us|modify|chang|runn)(?:e|ing)? |working (?:with|in|on) |talking to |contributing to )?(?:(?:an?|the|this|all|any|every|my|existing|new) )*(?:
  (?:git )?commits?(?: messages?)?|git|PRs?|pull requests?|code|changes|commands|me|projects?|repo(?:sitor(?:y|ies)|s)?|codebase|everything else|sessions?|responses|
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
  [anywhere`tests?|testing|specs`, "tests"],
  [anywhere`docs?|documentation|readme|markdown`, "docs"],
  [anywhere`(?<!claude )code|coding|comments|naming|typescript|javascript|python|rust`, "code"],
];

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
