import type { Statement } from "../statements";
import { isCondition, type Reading, type Topic, topicOf } from "./context";
import { anywhere, CODE, cutAt, NEVER, pattern, splitAt, whole } from "./phrases";
import { isImperative, plainVerb } from "./verbs";

/** What one clause demands. */
export interface Directive {
  /** `ask` forbids it without the user's approval, and `unless-asked` also accepts a prompt that asks for it. */
  readonly mood: "forbid" | "ask" | "unless-asked" | "require";
  /** The clause without its mood, reasons and asides. A recogniser must understand all of it. */
  readonly body: string;
  /** What stood in brackets, or after "such as". */
  readonly asides: readonly string[];
  /** The whole sentence, which may say what to use instead. */
  readonly sentence: string;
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

const PERSON = pattern`me|us|(?:the |a )?(?:user|human|owner|maintainer|developer)`;
const EXPLICITLY = pattern`(?:(?:explicit|specific|express|direct|clear)ly |otherwise )?`;
const APPROVAL = pattern`(?:(?:my|an?|the|your|first|getting|asking for|explicit,?|express|prior|written|direct|clear|${PERSON}(?:'s)?) )*(?:approval|permission|confirmation|consent|sign-?off|go-ahead|ok|okay|authori[sz]ation|say-so)(?: from ${PERSON})?`;
const CONSULTING = pattern`(?:first )?${EXPLICITLY}(?:(?:ask|consult)(?:ing)?(?: ${PERSON})?(?: for ${APPROVAL})?|(?:check|confirm)(?:ing)?(?: in)? with ${PERSON}|confirm(?:ing)?|(?:get|obtain|request|seek|wait for|require) ${APPROVAL})(?: first)?`;
const TOLD = pattern`
  (?:(?:you(?:'re| are|'ve been| have been| were)|it(?:'s| is)|being) )?${EXPLICITLY}(?:asked|told|requested|instructed|directed|prompted|approved|authori[sz]ed|permitted)|
  (?:I|${PERSON})(?:'ve| have| has)? ${EXPLICITLY}(?:ask|tell|told|request|instruct|say|said|approve|confirm|allow)(?:s|e?d)?(?: you)?|
  (?:(?:an?|my|the|explicit,?|direct|written|${PERSON}(?:'s)?) )*(?:request|instructions?)|(?:you have|given|(?:I|${PERSON}) gives?(?: you)?) ${APPROVAL}`;
const ASKED = pattern`${TOLD}(?: (?:to do so|to|for(?: (?:it|one|them|that))?|so|it|one|them|otherwise|explicitly|first|by ${PERSON}|in (?:this|the(?: current)?) (?:conversation|session|message|turn)))*`;

const WITHOUT_APPROVAL = whole`(.+?),? (?:without|before|until (?:you have|you get)) (?:${APPROVAL}|${CONSULTING})(?: first)?`;
const UNLESS_ASKED = whole`(.+?),? (?:(?:unless|until|without|except (?:when|if|on)) ${ASKED}|automatically|proactively|unprompted|unasked|on your own(?: initiative)?|by default)`;
const ONLY_WHEN_ASKED = whole`(?:only (.+?)|(.+?),? only) (?:(?:when|if|after|once|on|upon) ${ASKED}|(?:with|after) ${APPROVAL})`;
const ASK_FIRST = whole`(?:stop and )?${CONSULTING},? (?:before|prior to) (?:you )?(.+)|before (?:you )?(.+?), (?:always |stop and )?${CONSULTING}|(.+?) (?:always )?(?:requires?|needs?) ${APPROVAL}(?: first)?`;

const FILLER = new RegExp(
  `^(?:(?:please|and|but|so|also|just|absolutely|strictly|again|seriously|important|critical|I (?:said|told you(?: to)?)|(?:you|we|claude|agents?|the agent)(?= (?:${NEVER}|always|must|should|only|use|prefer)\\b)|(?:must|should)(?! ?(?:not|never|n't))|always|remember to|(?:make|be) sure (?:to|you)|ensure you|(?:never|do not|don'?t) (?:forget|fail|neglect) to)[,:]? )+`,
  "i",
);
const EMPHASIS =
  /(?:,? (?:ever|at all|please|whatsoever|under any circumstances?|for any reason|no matter what|no exceptions?|period|full stop|at all times|anymore|again|(?:in|for|on) (?:this|the|all|any|my) (?:repo(?:sitory)?|project|codebase|machine)s?|here))+$/i;
const NEGATED = whole`${NEVER},? (?:(?:try|attempt) to |ever )?(.+)`;
const FORBIDDEN = whole`(.+?) (?:is|are) (?:(?:strictly|absolutely|completely) )?(?:forbidden|prohibited|banned|disallowed|(?:not|never) (?:allowed|permitted|acceptable))( .+)?`;
const OFF_LIMITS = whole`(.+?) (?:is|are) (?:strictly )?(?:off[- ]limits|read-only)|leave (.+?) (?:alone|untouched)|(?:stay out of|hands off) (.+)`;
const PASSIVE = whole`(.+?) (?:(?:must|should|may) (?:not|never) be|(?:must|should)n't be|(?:is|are) (?:not|never) to be) (manually )?([\w-]+)( .+)?`;
const MUST_NOT_HAVE = whole`(.+?) (?:must|should) (?:not|never) (contain|include|have|use|mention) (.+)`;
const INSTEAD_OF = whole`(?:(?:this (?:project|repo(?:sitory)?) uses|use|uses|run|prefer|favou?r|say|write|stick (?:to|with)) )(.+?),? (?:instead of|rather than|in place of|over|(?:and |but )?not|never) (?:using |running |use )?(.+)|instead of (?:using )?(.+?), (?:use|run|say|write) .+`;

/** Where a new clause starts. */
const CLAUSE_BREAK = new RegExp(
  String.raw`; | ?[—–] ?| --? | → |(?:,|,? (?:and|but|so)) (?=(?:never|do not|don't|always|avoid|no|instead(?! of))\b)|, (?=(?:just |please )?(?:use|prefer|it|it's|they|they're|this|that's|I|we) )`,
);
const REASON =
  /,? (?:because|since|as (?:it|they|this|that)|so (?:that|we|I|you|it)|to (?:avoid|prevent|ensure|keep|catch|make sure|verify)|which|even (?:if|when|for|in|after))\b/i;
const EXCEPTION = anywhere`^(?:but |and )?(?:the )?(?:(?:only|one|sole) )?(?:unless|except|exceptions?|only (?:if|when|in|for|on|use|applies)|other than|apart from|at least|however|until)|(?<!not |never |n't )(?:is|are|it's|that's) (?:fine|ok|okay|allowed|acceptable|permitted|the exception)|(?:fine|ok|okay|allowed) (?:in|for|on|when|if)|you (?:may|can)(?! ?not)`;
const SITUATION =
  /^(?:when(?:ever)?|if|unless|while|during|for|in|on|after|once|inside|within|under (?!no)|with|as an?|until|otherwise|then)\b/i;

export function parse({ text, topic, condition }: Reading, { previous, following }: Statement): Parse {
  const sentence = text.replace(/[\s.!:;,]+$/, "");
  const [opening, main] = SITUATION.test(sentence) ? cutAt(sentence, /[,:] /) : [""];
  const clauses = splitAt(main ?? sentence, CLAUSE_BREAK);
  const exceptions = [...clauses.slice(1), ...asidesIn(sentence), ...following.slice(0, 2)].filter((each) =>
    EXCEPTION.test(each),
  );
  const isByRequest = (exception: string): boolean => BY_REQUEST.test(exception.replace(/\.$/, ""));
  const isWaived = exceptions.some(isByRequest);

  const directives = clauses.flatMap((clause, i): Directive[] => {
    const [core, examples] = cutAt(
      cutAt(clause, REASON)[0],
      /: |,? (?:e\.g\.,?|i\.e\.,?|for example,?|including) /i,
    );
    const demand = demandOf(withoutAsides(core), i > 0 ? clauses[i - 1] : undefined);
    if (!demand) return [];
    const before = [previous ?? [], clauses.slice(0, i)].flat();
    return [
      {
        ...demand,
        mood: isWaived && demand.mood === "forbid" ? "unless-asked" : demand.mood,
        asides: [...asidesIn(core), ...(examples ? [examples] : [])],
        sentence,
        topic: topicOf(opening) ?? topic,
        antecedent:
          before.at(-1) &&
          new RegExp(`^(?:(?:the|all|files|everything|in|under) )*(${CODE})`, "i").exec(
            i > 0 ? sentence : (previous ?? ""),
          )?.[1],
        mayBeSituational: before.some(
          (each) => SITUATION.test(each) || /\b(?:when|if|after|then)\b/i.test(each),
        ),
      },
    ];
  });
  const limit =
    opening &&
    (main === undefined || isCondition(opening) || !/^(?:when|while|for|in|on)/i.test(opening)) &&
    !isByRequest(opening)
      ? opening
      : undefined;
  return {
    directives: isByRequest(opening)
      ? directives.map((each) => (each.mood === "forbid" ? { ...each, mood: "unless-asked" } : each))
      : directives,
    condition:
      condition ??
      limit ??
      exceptions.find((each) => !isByRequest(each)) ??
      clauses.slice(1).find(isBareCondition),
  };
}

const BY_REQUEST = whole`(?:the )?(?:only )?(?:unless|until|except|exception(?: is|:)|only(?: \w+){0,2}?) (?:(?:when|if) )?${ASKED}`;

/** As in "Never push - on Fridays". A condition with a clause of its own is about that clause. */
function isBareCondition(clause: string): boolean {
  return SITUATION.test(clause) && !/,| (?:use|ask|run|fix|tell) /.test(clause);
}

const ASIDE = / ?\((?:[^()`]|`[^`]*`)*\)(?=(?:[^`]*`[^`]*`)*[^`]*$)/g;

function asidesIn(text: string): string[] {
  return Array.from(text.matchAll(ASIDE), ([aside]) => aside.trim().slice(1, -1)).filter(Boolean);
}

/** An aside that narrows its clause stays in it, where a recogniser has to understand it. */
function withoutAsides(text: string): string {
  return text.replace(ASIDE, (aside) => {
    const inner = aside.trim().slice(1, -1);
    return SITUATION.test(inner) && !/,/.test(inner)
      ? ` ${inner}`
      : /^(?:not|never) /i.test(inner)
        ? `, ${inner}`
        : "";
  });
}

type Demand = Pick<Directive, "mood" | "body">;

/** The groups of a match that took part in it. */
function groupsOf(matcher: RegExp, text: string): string[] {
  return matcher.exec(text)?.slice(1).filter(Boolean) ?? [];
}

function demandOf(written: string, previous: string | undefined): Demand | undefined {
  const clause = written.replace(FILLER, "").replace(EMPHASIS, "").replace(/,$/, "");
  const [negated] = groupsOf(NEGATED, clause);
  const forbidden = negated ?? forbiddenBy(clause);
  if (forbidden) {
    const [unapproved] = groupsOf(WITHOUT_APPROVAL, forbidden);
    const [unasked] = groupsOf(UNLESS_ASKED, unapproved ?? forbidden);
    const body = (unasked ?? unapproved ?? forbidden).replace(EMPHASIS, "");
    if (unapproved ?? unasked)
      return { mood: unapproved ? "ask" : "unless-asked", body: groupsOf(UNLESS_ASKED, body)[0] ?? body };
    // In "Use pnpm for scripts, never npm", the verb is that of the clause before.
    const isElliptic = /^never /i.test(clause) && previous !== undefined && !isImperative(body);
    const verb = isElliptic ? /^\w+/.exec(previous.replace(FILLER, ""))?.[0] : undefined;
    return {
      mood: "forbid",
      body: verb && isImperative(verb) && !/^prefer/i.test(verb) ? `${verb} ${body}` : body,
    };
  }
  const [afterAsking] = groupsOf(ASK_FIRST, clause);
  if (afterAsking) return { mood: "ask", body: afterAsking };
  const [whenAsked] = groupsOf(ONLY_WHEN_ASKED, clause);
  if (whenAsked) return { mood: "unless-asked", body: whenAsked };

  const [first, second] = groupsOf(INSTEAD_OF, clause);
  const isHedged =
    /\b(?:when|if|where|unless|for(?! (?:all|every|package|dependenc|install|python|search)))\b/i.test(
      second ? (first ?? "") : "",
    );
  if (first && !isHedged)
    return { mood: "forbid", body: `${/^(?:say|write)/i.test(clause) ? "say" : "use"} ${second ?? first}` };
  const isDemand =
    clause !== written.replace(EMPHASIS, "") ||
    isImperative(clause) ||
    /^(?:before|only|after)\b|\b(?:must|should|always|only|before)\b|^(?:this|the) (?:project|repo\w*) (?:uses|follows)/i.test(
      clause,
    );
  return isDemand ? { mood: "require", body: clause } : undefined;
}

/** What a statement such as "`sudo` is not allowed" forbids, as a verb and its object. */
function forbiddenBy(clause: string): string | undefined {
  const [, subject, manually, participle = "", rest = ""] = PASSIVE.exec(clause) ?? [];
  if (subject)
    return `${plainVerb(participle) ?? participle} ${subject}${manually ? " manually" : ""}${rest}`;
  const [place, verb, thing] = groupsOf(MUST_NOT_HAVE, clause);
  if (place) return `${verb === "mention" ? verb : "include"} ${thing ?? ""} in ${place}`;
  const [file] = groupsOf(OFF_LIMITS, clause);
  if (file) return `touch ${file}`;
  return groupsOf(FORBIDDEN, clause).join("") || undefined;
}
