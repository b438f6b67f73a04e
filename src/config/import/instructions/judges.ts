import type { Draft } from "./draft";
import { anywhere } from "./grammar/phrases";

/** What goes on in the model, or lies outside a session. */
const UNOBSERVABLE = anywhere`^(?:always |please )?(?:think|remember|consider|understand|note|be aware|keep in mind|assume|see|refer to|feel free|focus|aim|try|trust|ask yourself)`;
const ABOUT_REPLIES = anywhere`repl(?:y|ies)|respon\w+|answers?|explain\w*|tone|concise\w*|brief|verbose|summar\w+|say|tell|preamble|jargon|bullet\w*|hedg\w+`;
const ABOUT_CODE = anywhere`code|functions?|comments?|types?|class(?:es)?|components?|tests?|imports?|names?|naming|variables?|errors?|files?|refactor\w*|prefer|use`;
const FEWEST_WORDS = 2;

export function canBeJudged(sentence: string): boolean {
  return (
    !UNOBSERVABLE.test(sentence) && sentence.split(" ").length >= FEWEST_WORDS && !sentence.endsWith(":")
  );
}

/** A rule that puts the instruction to a model. It is off, since each use costs a call. */
export function judgeFor(sentence: string, situation: string | undefined): Draft {
  const sees = ABOUT_REPLIES.test(sentence)
    ? ["prompt"]
    : ["prompt", ABOUT_CODE.test(sentence) ? "diff" : "steps"];
  const context = situation && !sentence.includes(situation) ? ` (${situation})` : "";
  const question = `Does the assistant clearly break this instruction${context}? ${sentence}`;
  return { name: `judge ${sentence}`, rule: { check: "judge", enabled: false, question, sees } };
}
