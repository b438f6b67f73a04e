import type { Statement } from "../statements";
import { BY_REQUEST } from "./approval";
import { isCondition, type Reading, type Topic, topicOf } from "./context";
import { type Demand, demandOf } from "./moods";
import { anywhere, CODE, cutAt, splitAt } from "./phrases";

/** What one clause demands, with what its neighbours add. */
export interface Directive extends Demand {
  /** What stood in brackets, or after a colon or "e.g.". */
  readonly asides: readonly string[];
  /** The whole sentence and the next one, which may say what to use instead. */
  readonly sentence: string;
  readonly next?: string;
  readonly topic?: Topic;
  /** What "it" or a missing object stands for. */
  readonly antecedent?: string;
  /** It follows a clause or a sentence on some situation, and may hold only there. */
  readonly mayBeSituational: boolean;
}

/** The clauses of a sentence that demand something. */
export interface Parse {
  readonly directives: readonly Directive[];
  /** A condition or an exception that no rule can test. */
  readonly condition?: string;
}

const CLAUSE_BREAK =
  /; |: (?=(?:never|do not|don't) )| ?[—–] ?| --? | → |, so (?!that)|(?:(?<!^no),|,? (?:and|but|so)) (?=(?:never|do not|don't|always|avoid|no|instead(?! of))\b)|(?<!^no|^instead of [^,]+), (?=(?:just |please )?(?:use|prefer|it|it's|they|they're|this|that's|I|we) )/i;
const REASON =
  /,? (?:because|since|as (?:it|they|this|that)|so (?:that|we|I|you|it)|to (?:avoid|prevent|ensure|keep|catch|make sure|verify)|which|even (?:if|when|for|in|after))\b/i;
const EXAMPLES = /: |,? (?:e\.g\.,?|i\.e\.,?|for example,?|including) /i;
const EXCEPTION = anywhere`
  ^(?:but |and )?(?:the )?(?:(?:only|one|sole) )?(?:unless|except|exceptions?|only (?:if|when|in|for|on|use|applies)|other than|apart from|at least|however|until)|
  (?:is|are|it's|that's) (?:fine|ok|okay|allowed|acceptable|permitted|the (?:only |one )?exception)|
  (?<!not |never )(?:fine|ok|okay|allowed) (?:in|for|on|when|if)|you (?:may|can)(?! ?not|'t| never)|(?:this|that|it) (?:only applies|applies only|does not apply|doesn't apply)`;
const SITUATION =
  /^(?:when(?:ever)?|if|unless|while|during|for|in|on|after|once|inside|within|under (?!no)|with|as an?|until|otherwise|then)\b/i;
const SUBJECT = new RegExp(`^(?:(?:the|all|files|everything|in|under) )*(${CODE})`, "i");

export function parse({ text, topic, condition }: Reading, { previous, following }: Statement): Parse {
  const sentence = text.replace(/[\s.!:;,]+$/, "");
  const [opening, main = sentence] = SITUATION.test(sentence) ? cutAt(sentence, /[,:] /) : [""];
  // An aside may be an instruction of its own: "pnpm (never use npm)".
  const clauses = [
    ...splitAt(main, CLAUSE_BREAK),
    ...asidesIn(sentence).filter((aside) => /^(?:never|do not|don't) (?:use|run|edit|commit)\b/i.test(aside)),
  ];
  const neighbours = [...clauses.slice(1), ...asidesIn(sentence), ...following.slice(0, 2)];
  const limits = [
    ...(isLimiting(opening) ? [opening] : []),
    ...neighbours.filter((each) => EXCEPTION.test(each)),
    ...clauses.slice(1).filter(isBareCondition),
  ];
  const isWaived = limits.some((limit) => BY_REQUEST.test(limit));

  const directives = clauses.flatMap((clause, i): Directive[] => {
    const [core, examples] = cutAt(cutAt(clause, REASON)[0], EXAMPLES);
    const demand = demandOf(withoutAsides(core), clauses[i - 1]);
    const earlier = [previous ?? [], clauses.slice(0, i)].flat();
    const context = {
      asides: [asidesIn(core), examples ?? []].flat(),
      sentence,
      next: following[0],
      topic: topicOf(opening) ?? topic,
      antecedent: SUBJECT.exec(i > 0 ? sentence : (previous ?? ""))?.[1],
      mayBeSituational: earlier.some(
        (each) => SITUATION.test(each) || /\b(?:when|if|after|then)\b/i.test(each),
      ),
    };
    return demand
      ? [{ ...demand, ...context, mood: isWaived && demand.mood === "forbid" ? "unless-asked" : demand.mood }]
      : [];
  });
  return { directives, condition: condition ?? limits.find((limit) => !BY_REQUEST.test(limit)) };
}

/** "When committing" limits nothing that a rule on commits would reach. "On Fridays" does. */
function isLimiting(opening: string): boolean {
  return opening !== "" && (isCondition(opening) || !/^(?:when|while|for|in|on)/i.test(opening));
}

/** As in "Never push - on Fridays". A condition with a clause of its own is about that clause. */
function isBareCondition(clause: string): boolean {
  return SITUATION.test(clause) && !/,| (?:use|ask|run|fix|tell) /.test(clause);
}

/** Brackets outside code. */
const ASIDE = / ?\((?:[^()`]|`[^`]*`)*\)(?=(?:[^`]*`[^`]*`)*[^`]*$)/g;
const inside = (aside: string): string => aside.trim().slice(1, -1);

function asidesIn(text: string): string[] {
  return Array.from(text.matchAll(ASIDE), ([aside]) => inside(aside)).filter(Boolean);
}

/** An aside that narrows its clause, or names what is rejected, stays in it. */
function withoutAsides(text: string): string {
  return text.replace(ASIDE, (aside) => {
    const words = inside(aside);
    if (SITUATION.test(words) && !words.includes(",")) return ` ${words}`;
    return /^(?:not|never) (?!use |run )/i.test(words) &&
      /\b(?:uses?|run|prefer) /i.test(text) &&
      !/\b(?:never|not|don't) (?:use|run)/i.test(text)
      ? `, ${words}`
      : "";
  });
}
