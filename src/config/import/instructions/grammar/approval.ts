import { pattern, whole } from "./phrases";

// The ways to say "ask first" and "unless I ask". Words can match in two ways, so each repetition is bounded.

const PERSON = pattern`me|us|(?:the |a )?(?:user|human|owner|maintainer|developer)`;
const EXPLICITLY = pattern`(?:(?:explicit|specific|express|direct|clear)ly |otherwise )?`;
const APPROVAL = pattern`(?:(?:my|an?|the|your|first|getting|asking for|explicit,?|express|prior|written|direct|clear|${PERSON}(?:'s)?) ){0,6}(?:approval|permission|confirmation|consent|discussion|sign-?off|go-ahead|ok|okay|authori[sz]ation|say-so)(?: from ${PERSON})?`;
const CONSULTING = pattern`(?:first )?${EXPLICITLY}(?:(?:ask|consult)(?:ing)?(?: ${PERSON})?(?: for ${APPROVAL})?|(?:check|confirm)(?:ing)?(?: in)? with ${PERSON}|confirm(?:ing)?|(?:get|obtain|request|seek|wait for|require) ${APPROVAL})(?: first)?`;
const TOLD = pattern`
  (?:(?:you(?:'re| are|'ve been| have been| were)|it(?:'s| is)|being) )?${EXPLICITLY}(?:asked|told|requested|instructed|directed|prompted|approved|authori[sz]ed|permitted)|
  (?:I|${PERSON})(?:'ve| have| has)? ${EXPLICITLY}(?:ask|tell|told|request|instruct|say|said|approve|confirm|allow)(?:s|e?d)?(?: you)?|
  (?:(?:an?|my|the|explicit,?|direct|written|${PERSON}(?:'s)?) ){0,6}(?:request|instructions?)|(?:you have|given|(?:I|${PERSON}) gives?(?: you)?) ${APPROVAL}`;
const ASKED = pattern`${TOLD}(?: (?:to do so|to|for(?: (?:it|one|them|that))?|so|it|one|them|otherwise|explicitly|first|by ${PERSON}|"[^"]+"|or|to (?:commit|push|do (?:it|that))|in (?:this|the(?: current)?) (?:conversation|session|message|turn))){0,5}`;

export const WITHOUT_APPROVAL = whole`(.+?),? (?:without|before|until (?:you have|you get)) (?:${APPROVAL}|${CONSULTING})(?: first)?`;
export const UNLESS_ASKED = whole`(.+?),? (?:(?:unless|until|without|except (?:when|if|on)) ${ASKED}|automatically|proactively|autonomously|unprompted|unasked|on your own(?: initiative)?|by default)`;
export const ONLY_WHEN_ASKED = whole`(?:only (.+?)|(.+?),? only) (?:(?:when|if|after|once|on|upon) ${ASKED}|(?:with|after) ${APPROVAL})`;
export const ASK_FIRST = whole`(?:stop and )?${CONSULTING},? (?:before|prior to) (?:you )?(.+)|before (?:you )?(.+?), (?:always |stop and )?${CONSULTING}|(.+?) (?:always )?(?:requires?|needs?) ${APPROVAL}(?: first)?|let ${PERSON} (?:check|review|approve) (?:it|them|the \w+) before (?:you )?(.+)`;

/** Alone, after the thing that it is about: "`npm publish`: ask first". */
export const ASK_ALONE = whole`${CONSULTING}|(?:requires?|needs?) ${APPROVAL}|${APPROVAL} (?:required|needed)`;
/** An exception, in a clause of its own, for what the user asks for. */
export const BY_REQUEST = whole`(?:the )?(?:only )?(?:unless|until|except|exception(?: is|:)|only(?: \w+){0,3}?) (?:(?:when|if) )?${ASKED}\.?`;
