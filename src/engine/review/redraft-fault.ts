// A hidden redraft replaces a reply that nobody has seen, so nobody would notice what it loses.
// This module imports nothing, so that a route can test a redraft without another request.

/** What a redraft must have in common with the draft that it replaces. */
export interface Expectations {
  /** The code, paths, numbers and links that no finding touched. */
  readonly kept: readonly string[];
  /** The draft's words outside the sentences with a finding. Zero if a finding is about the whole of it. */
  readonly untouchedWords: number;
  /** The start of the draft, to tell its own opening from an answer to the request for a redraft. */
  readonly opening: string;
  /** It was a closing remark, and the reply is whole without it. */
  readonly mayBeEmpty: boolean;
}

const MOST_NAMED = 10;
/** A draft with fewer untouched words may rightly shrink to almost nothing. */
const FEWEST_WORDS_COMPARED = 25;
const SMALLEST_SHARE = 1 / 3;

/** Ways in which a model answers the request, and not the user. */
const REPLIES_TO_THE_REQUEST = [
  /^(?:understood|acknowledged|noted|got it|will do|sure|ok(?:ay)?)\b[^\n]{0,20}\b(?:I(?:'ll| will)|here(?:'s| is))|^(?:understood|acknowledged|noted)\W*$/i,
  /^here(?:'s| is) (?:the|a|my) (?:\w+ )?(?:revis|rewrit|rework|redraft|corrected|new (?:draft|version|text))/i,
  /^I(?:'ll| will) (?:now )?(?:rewrite|revise|redraft|rephrase|follow (?:the|those|your)|avoid|keep that)/i,
  /^(?:first,? )?(?:let me|I(?:'ll| will| need to| should)) (?:first |quickly |just )?(?:check|look|verify|confirm|read|search|investigate)\b/i,
  /^(?:(?:I'm )?sorry\W+(?:but )?)?I(?: can't| cannot| won't|'m (?:unable|not able)| am (?:unable|not able))(?: to)? (?:help|assist|comply|rewrite|do that|continue|provide)/i,
];
const MENTIONS_THE_REQUEST = /<\/?(?:draft|shown)>/;
const ENDS_IN_MID_SENTENCE =
  /(?:[,;(]|\b(?:the|an?|and|or|but|to|of|with|because|which|than|is|are|was|if|when))$/;

const squeezed = (text: string): string => text.replace(/\s+/g, " ").replaceAll("’", "'").trim();

export function countWordsRoughly(text: string): number {
  return text.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{N}]+/gu)?.length ?? 0;
}

/** Why a redraft cannot be used, as an instruction to the model. Undefined if it is sound. */
export function redraftFault(
  redraft: string,
  { kept, untouchedWords, opening, mayBeEmpty }: Expectations,
): string | undefined {
  const text = squeezed(redraft);
  if (text === "") return mayBeEmpty ? undefined : "It was empty. Write the text.";

  const isNew = (pattern: RegExp): boolean => pattern.test(text) && !pattern.test(squeezed(opening));
  if (REPLIES_TO_THE_REQUEST.some(isNew) || MENTIONS_THE_REQUEST.test(text))
    return "It spoke of the task, and was not the text itself. Write only the new text.";

  const lost = kept.filter((part) => !contains(text, squeezed(part)));
  if (lost.length > 0) {
    const named = lost.slice(0, MOST_NAMED).map((part) => JSON.stringify(part));
    return `It left out or changed ${named.join(", ")}. Keep each exactly as it is.`;
  }
  const hasOpenFence = (redraft.match(/^\s*```/gm)?.length ?? 0) % 2 === 1;
  if (hasOpenFence || ENDS_IN_MID_SENTENCE.test(text)) return "It stopped before its end. Write all of it.";
  if (untouchedWords >= FEWEST_WORDS_COMPARED && countWordsRoughly(text) < untouchedWords * SMALLEST_SHARE)
    return "It left out most of the text. Keep all that breaks no rule.";
  return undefined;
}

/** The number 30 is not in 300. */
function contains(text: string, part: string): boolean {
  if (!/^[\d.,]+$/.test(part)) return text.includes(part);
  return text.match(/\d(?:[\d.,]*\d)?/g)?.includes(part) ?? false;
}
