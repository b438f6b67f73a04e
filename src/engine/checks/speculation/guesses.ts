import { anyOf } from "../heuristics";

// Sentences that guess at what is so, or predict what nobody has tested. Opinions and cases that may arise are neither.

const GUESS = anyOf(
  /(?:probably|presumably|apparently|seemingly|supposedly|hopefully|evidently)\b/,
  /(?<!\b(?:more|less|equally|as|how|a|\w+ing) )likely\b(?!-)|in all (?:likelihood|probability)|almost certainly|in theory|fingers crossed|with (?:any )?luck/,
  /I(?:'d| would|'ll)? (?:strongly |half |really )?(?:suspect|guess|assume|presume|imagine|reckon|bet|wager|doubt)\b/,
  /I(?:'m| am) (?:guessing|assuming|betting|(?:fairly|pretty|almost|reasonably) (?:sure|certain|confident))/,
  /my (?:\w+ )?(?:guess|hunch|suspicion|money|bet|theory|suspect)\b|had to (?:guess|bet)|I have a (?:feeling|hunch)|at a guess/,
  /(?:chances|odds) are|(?:good|decent|fair|strong) chance|(?:possible|plausible|probable|potential|prime) (?:explanation|cause|culprit|reason|suspect)|would explain/,
  /(?:seems?|appears?|looks?) (?:to (?:be|have|come|stem)|as (?:if|though))\b|seems? related\b|it (?:seems|appears)(?:[,.]| that)/,
  /(?:^|it )(?:looks|sounds) like (?!this\b|so\b|that[.:]|the following|\ufffc[.:]?$)|(?:smells|reeks) (?:like|of)|has the (?:look|smell|hallmarks) of/,
  /(?:may|might|could) (?:well |also |just |simply )?(?:be (?:due|caused|related|because|why|down to|to blame)|stem|explain|come from|result from)\b/,
);
/** These also weigh designs and list cases, so they are guesses only where they explain a fault, or are all of a short answer. */
const HEDGE = anyOf(
  /(?<!\b(?:and|or) )(?:possibly|perhaps|maybe|conceivably|plausibly)\b|I (?:think|believe|expect)\b|my gut|one possibility/,
  /(?:it's|it is) (?:quite |entirely )?(?:possible|plausible|conceivable) (?!to\b|for\b)|(?:looks|sounds|seems) like\b|seems? to\b/,
  /(?<!\b(?:you|we|I) )(?:may|might|could) (?:well |also |just |simply |still )?(?:be|have|indicate)\b/,
  /(?:it|this|that|there) (?:must|has to) (?:be (?:an?|the|some\w*|because)\b|have \w+(?:ed|en)\b)/,
);
const FAULT = anyOf(
  /(?:caus|fail|crash|leak|corrupt|expir|misconfigur|mismatch|timeout|timing|deadlock|flak|throttl|regress|exhaust|overflow)\w*/,
  /(?:errors?|bug|race|hangs?|hanging|culprit|happened|broken?|blocking|blocked|dropping|missing|full|out of|cach(?:e|ed|ing)|slow\w*|DNS|proxy|firewall|network|permissions?|typo|the (?:problem|issue|reason))\b/,
);
const UNTESTED = anyOf(
  /(?:should|ought to) (?:now |all |also |just |finally )?(?:(?:fix|solve|resolve) (?:it|this|that|the|your|both)|work(?! with)|do (?:it|the trick)|take care|clear|stop|go away|disappear|help|sort|(?:pass|succeed)(?! \ufffc| (?:the|an?|it) )|be (?:gone|fixed(?! (?:before|in|first|by|too))|fine|good|resolved|faster|green|back)|no longer)\b/,
  /(?<!\b(?:you|we|I) )should (?:now\b|[^.]{0,40}\bnow\b|[^.]{0,30}\bin (?:\w+ )?under\b)/,
  /(?:shouldn't|should not) (?:break|affect|recur|see|cause|happen again|be (?:a|an) (?:problem|issue))/,
);

const STATES_A_RULE = anyOf(
  /by design|as documented|(?:docs?|documentation|docstring|signature|spec|policy|contract) (?:says?|requires?|allows?)|according to/,
);
const IS_OPINION = anyOf(
  /(?:probably|likely|might be|may be|could be|seems? to be|seems? like|I think)\b[^.]{0,50}\b(?:fine|ok(?:ay)?|acceptable|reasonable|sensible|best|better|worth(?:while)?|overkill|useful|helpful|nice|good|enough|rare|valid|simple(?:st|r)|easie(?:st|r)|clean(?:est|er)|safe(?:st|r)|least|improve\w+|most (?!likely)\w+|intentional|necessary|what you want|clearer|confus\w+|just adding|(?:right|correct) \w+|way to go|makes? (?:\w+ )?sense)\b/,
  /(?:you|we|I)(?:'ll|'d|'m| will| would| should| can| could)? (?:most )?(?:probably|likely|possibly) (?:also |still |just |don't |won't )?(?:need|want|have to|should|remove|add|use|over\S+)\b/,
  /(?:would|could|can|should|'d) (?:probably|likely)\b|(?:best|simplest|cleanest|easiest|safest|right) \w+ is (?:probably|likely)|probably shouldn't|(?:probably|perhaps|maybe) (?:we |you |I |it )?(?:should|could)\b|^(?:probably|maybe) (?:not\b|~?\d)/,
  /I (?:think|assume|believe|guess) (?:you(?:'re|r)?|what you|we should)\b|I(?:'m| am) not (?:sure|certain)|I don't know|should be tested|needs? [^.]{0,20}test/,
);
/** It is about any user or any session, and not about this one. */
const IS_A_CASE = anyOf(
  /^(?:if(?! I had)|when|unless|even if|in case|otherwise|without|an?|any|most|(?:the )?(?:users?|humans?)|someone|pro|con)\b(?![^.]*\b(?:cause|culprit|explanation|should)\b)/,
  /(?:that|who|there|they|user|where(?: \S+){0,3}) (?:may|might|could)\b|(?:may|might|could)\b[^.]*(?:, so I\b| (?:if|when|unless) )|→[^→]*\b(?:probably|likely)/,
  /(?:that|which|we|you|I) should\b(?! (?:now|fix|solve|resolve|do|work|take|stop|clear|sort))|\w+s that should\b/,
);
/** A heading of a review, in bold. */
const IS_LABEL = /Should [A-Z]/;

export function isGuess(text: string, isShortReply: boolean): boolean {
  if (text.endsWith("?") || [STATES_A_RULE, IS_OPINION, IS_A_CASE, IS_LABEL].some((kind) => kind.test(text)))
    return false;
  return GUESS.test(text) || UNTESTED.test(text) || (HEDGE.test(text) && (isShortReply || FAULT.test(text)));
}
