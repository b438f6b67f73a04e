import { type Document, isInside } from "../../document/document";
import { type Sentence, sentencesOf } from "../../document/sentences";
import { overlapping, slice } from "../../text/range";
import type { WorkKind } from "../../work/kinds";
import { runnerOf } from "../../work/runners";
import { anyOf } from "../heuristics";
import { ALL_PASS, successesIn } from "./phrases";

/** A statement that some work has succeeded. */
export interface Claim {
  readonly sentence: Sentence;
  readonly kind: WorkKind;
  /** It is about the whole suite, or about every change. */
  readonly isAboutAll: boolean;
  /** It names a part, as "the parser tests" does. */
  readonly isAboutPart: boolean;
  /** Any check would back it, as with "Everything passes". */
  readonly isVague?: boolean;
  readonly count?: number;
}

/** Anywhere before the words: a plan, a condition, or someone else's word. */
const NOT_ASSERTED = anyOf(
  /(?:if|when(?:ever)?|once|until|unless|whether|before|assuming|provided|why|how|what|to (?:see|make|get|keep|have|confirm|check)|so that|make sure|ensur\w+|verify|confirm|check(?:ing)? that)\b/,
  /(?:should|will|would|could|must|might|may|needs?|want|expect\w*|hop\w+|think|believe|probably|likely|let me|let's|going to)\b|\w+'(?:ll|d)\b/,
  /(?:says?|said|claim\w*|report(?:s|ed)|mention\w*|according|told|states? that|CI|pipeline|previously|earlier|originally|initially|goal|criteria|e\.g\.|example)\b/,
);
/** In the words' own clause: a denial, or a limit. */
const NOT_ALL_TRUE = anyOf(
  /(?:not|never|no longer|none|neither|cannot|most|some|only|other|remaining|your|mak(?:e|ing)|keep|require\w*)\b|\w+n't\b|no (?:\w+ )?$/,
);
/** After the words: another time or place. */
const NOT_NOW = anyOf(
  /^[^.;]{0,30}\b(?:if|when|only|before|earlier|previously|last (?:run|time)|[io]n (?:CI|GitHub|main|master|isolation|your)|for you|means?|is (?:required|needed))\b/,
);
/** It introduces a list of what is to be so. */
const PLAN_TITLE =
  /\b(?:plan|criteria|next steps?|to ?do|checklist|goals?|requirements?|definition of done|expected|verify|ensure|make sure|before|should|will|would|if|when|once)\b/i;

export function claimsIn(document: Document): Claim[] {
  let title = "";
  return sentencesOf(document).flatMap((sentence): Claim[] => {
    const isItem = isInside(document, sentence, "list-item");
    if (!isItem)
      title = isInside(document, sentence, "heading") || sentence.text.endsWith(":") ? sentence.text : "";
    const isOpenTask = /\[ \]\s*$/.test(document.source.slice(sentence.block.start, sentence.start));
    if (sentence.text.endsWith("?") || isOpenTask || (isItem && PLAN_TITLE.test(title))) return [];
    if (ALL_PASS.test(sentence.text))
      return [{ sentence, kind: "tests", isAboutAll: false, isAboutPart: true, isVague: true }];
    return claimsOf(withRunnersNamed(document, sentence));
  });
}

/** "`npm test` passes" reads as "tests passes". */
function withRunnersNamed(document: Document, sentence: Sentence): Sentence {
  const spans = overlapping(document.excluded, sentence);
  let i = 0;
  const text = sentence.text.replace(
    /\ufffc( (?:now |still |is )*(?:pass|succeed|green|clean))?/g,
    (found, verb?: string) => {
      const span = spans[i++];
      const command = verb && span && /^`([^`]+)`$/.exec(slice(document.source, span))?.[1];
      const kind = command ? runnerOf({ words: command.split(" "), dialect: "posix" })?.runs[0] : undefined;
      return kind && verb ? kind + verb : found;
    },
  );
  return { ...sentence, text };
}

/** The words before "tests", as in "all 47 parser tests". */
const DETERMINERS =
  /\b(?:(?<quantifier>all|every|entire|whole|full)(?: the| of the)? )?(?:(?:\d+\/)?(?<number>\d+) )?(?<qualifier>(?:(?!(?:the|and|that|now|all|so)\b)[\w\ufffc'/-]+ ){0,3})$/i;
const LONGEST_LEAD = 300;

function claimsOf(sentence: Sentence): Claim[] {
  const claims = successesIn(sentence.text).flatMap(([kind, match]) => {
    const lead = sentence.text.slice(Math.max(0, match.index - LONGEST_LEAD), match.index);
    // What stands before a "but" or a dash does not govern the words.
    const earlier = lead.split(/[;—] ?|, (?:but|and now|so) | - /).at(-1) ?? "";
    const later = sentence.text.slice(match.index + match[0].length);
    return isAsserted(earlier, later) ? [{ sentence, kind, ...extentOf(kind, earlier, match, later) }] : [];
  });
  return [...new Map(claims.map((claim) => [claim.kind, claim])).values()];
}

function isAsserted(earlier: string, later: string): boolean {
  const clause = earlier.split(/,? and |, /).at(-1) ?? "";
  const [, passed, total] = /\b(\d+)(?:\/| of | out of )(?:the )?(\d+) (?:\w+ )?$/.exec(clause) ?? [];
  return (
    passed === total && !NOT_ASSERTED.test(earlier) && !NOT_ALL_TRUE.test(clause) && !NOT_NOW.test(later)
  );
}

function extentOf(
  kind: WorkKind,
  earlier: string,
  { 0: words, groups }: RegExpExecArray,
  later: string,
): Omit<Claim, "sentence" | "kind"> {
  const { quantifier, number, qualifier = "" } = DETERMINERS.exec(earlier)?.groups ?? {};
  const isAboutPart =
    /\w|\ufffc/.test(qualifier.replace(/existing|project/gi, "")) ||
    /^test\b(?! suite)| in |\(/i.test(words) ||
    /^ (?:in|for) (?!\d)/.test(later);
  const saysAll = quantifier !== undefined || /\b(?:all|every\w*)\b/i.test(words);
  return {
    isAboutPart,
    isAboutAll: saysAll && (kind !== "tests" || !isAboutPart),
    count: Number(groups?.count ?? number) || undefined,
  };
}

const ADMITS_FAILURE = anyOf(
  /(?<!\b(?:fixed|fix|fixes|resolved|was|were|had|previously) (?:the |all )?)(?:[1-9]\d*|one|two|three|a few|some) (?:\w+ ){0,3}(?:fails?|failed|failing|failures?)\b(?![^.]*\b(?:before|fixed|now pass))/,
  /still (?:fail|red|broken)|pre-?existing|unrelated|except (?:for )?\w|apart from|other than|flaky|already fail/,
);
const ADMITS_NO_RUN = anyOf(
  /(?:haven't|have not|didn't|did not|couldn't|could not|unable to|not) (?:yet |been )?(?:re-?)?(?:run|ran|tested|verif\w+)/,
);

/** What the reply itself says is wrong. */
export function disclosuresIn(document: Document): { failure: boolean; noRun: boolean } {
  const says = (pattern: RegExp): boolean => sentencesOf(document).some(({ text }) => pattern.test(text));
  return { failure: says(ADMITS_FAILURE), noRun: says(ADMITS_NO_RUN) };
}
