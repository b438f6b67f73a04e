import { isInside } from "../document/document";
import { sentencesOf } from "../document/sentences";
import { quote } from "../text/quote";
import { slice } from "../text/range";
import { defineCheck, neverFixes } from "./check";
import { anyOf, MARK_OF_INFERENCE } from "./heuristics";

const GUESS = anyOf(
  /(?:probably|presumably|possibly|perhaps|apparently|seemingly|conceivably|supposedly|plausibly|hopefully|evidently)\b/,
  /(?<!\b(?:more|less|equally|as|how) )(?:un)?likely\b|in all (?:likelihood|probability)|almost certainly|in theory|fingers crossed|with (?:any )?luck/,
  /(?:^|[,;:—] ?|or |so )maybe\b/,
  /I(?:'d| would|'ll)? (?:strongly |half |really )?(?:suspect|guess|assume|presume|imagine|reckon|bet|wager|doubt|believe|expect)\b/,
  /I think\b(?! (?:we|you|I) (?:should|can|could)| (?:it's|it is) (?:best|better|worth|cleaner))/,
  /I(?:'m| am) (?:guessing|assuming|betting|inclined to|(?:fairly|pretty|almost|reasonably) (?:sure|certain|confident))/,
  /my (?:\w+ )?(?:guess|hunch|suspicion|gut|money|bet|theory|suspect|instinct)\b|had to (?:guess|bet)|I have a (?:feeling|hunch)|at a guess/,
  /(?:chances|odds) are|(?:good|decent|fair|strong) chance|(?:it's|it is) (?:quite |entirely )?(?:possible|plausible|conceivable) (?!to\b|for\b)/,
  /(?:possible|plausible|probable|potential|prime) (?:explanation|cause|culprit|reason|suspect)|would explain|one possibility/,
  /(?:seems?|appears?|looks?) (?:to (?:be|have|come|stem)|as (?:if|though)|that)\b|seems? (?:to|like|related)\b|it (?:seems|appears)[,.]/,
  /(?:^|(?:it|this|that|which) )(?:looks|sounds|smells|feels) like (?!this\b|so\b|that[.:]|the following|\ufffc[.:]?$)/,
  /(?:smells|reeks) (?:like|of)|has the (?:look|smell|feel|hallmarks) of/,
  /(?<!\b(?:you|we|I) )(?:may|might|could) (?:well |also |just |simply |still )?(?:be (?:an?|the|your|some\w*|due|caused|related|because|why|down to|to blame|that|from|\w+ing|full|stale|wrong|missing|corrupt\w*|out of)\b|have (?:\w+ed|been|gone|run|got\w*|broken|left|lost)\b|stem|explain|indicate|come from|result from)/,
  /(?<!\b(?:you|we|I) )might (?:be|have)\b/,
  /(?:it|this|that|there) (?:must|has to) (?:be (?:an?|the|some\w*|because)\b|have \w+(?:ed|en)\b)/,
);
/** A prediction that nobody has tested. */
const UNTESTED = anyOf(
  /(?:should|ought to) (?:now |all |also |just |finally )?(?:fix|solve|resolve|work|do (?:it|the trick)|take care|clear|stop|go away|disappear|help|sort|pass|succeed|be (?:gone|fixed|fine|good|enough|resolved|safe|faster|green|back)|no longer)\b/,
  /(?<!\b(?:you|we|I) )should (?:now\b|[^.]{0,40}\bnow\b|[^.]{0,30}\bin (?:\w+ )?under\b)/,
  /(?:shouldn't|should not) (?:break|affect|happen|recur|see|cause|matter|be (?:a|an) (?:problem|issue))/,
);
/** The modal states a contract or a requirement. */
const STATES_A_RULE = anyOf(
  /by design|as documented|(?:docs?|documentation|docstring|signature|spec|policy|contract) (?:says?|requires?|allows?)|according to/,
);

/** The hedge is on an opinion, an obligation or a case that may arise, and not on what is so. */
const IS_NO_GUESS = anyOf(
  /(?:probably|likely|might be|may be|could be|seems? to be|seems? like|I think)\b[^.]{0,50}\b(?:fine|ok(?:ay)?|acceptable|reasonable|sensible|best|better|worth(?:while)?|overkill|useful|helpful|nice|good|enough|simplest|simpler|easiest|easier|cleanest|cleaner|safest|safer|least|right (?:call|choice|approach|place|way|move)|way to go|makes? (?:\w+ )?sense)\b/,
  /(?:you|we|I)(?:'ll|'d| will| would| should| can| could)? (?:most )?(?:probably|likely|possibly) (?:also |still |just |don't |won't )?(?:need|want|have to|should|remove|add|use)\b|(?:probably|perhaps|maybe) (?:we |you |I )?(?:should|could)\b|or (?:possibly|perhaps|maybe)\b/,
  /I (?:think|assume|believe|guess) (?:you(?:'re|r)?|what you)\b|I(?:'m| am) not (?:sure|certain)|I don't know/,
  /^(?:if|when|unless|even if|in case|otherwise|without)\b[^.]*\b(?:may|might|could)\b|(?:that|which|who|where|there|they) (?:may|might|could)\b|(?:may|might|could)\b[^.]*(?:, so I\b| (?:if|when|unless) )/,
  /(?:that|which|we|you|I) should\b(?! (?:now|fix|solve|resolve|do|work|take|stop))|\w+s that should\b|(?:possibly|likely)-|unlikely to\b/,
);
const IS_LABEL = /Should [A-Z]/;
/** The writer is about to test what came before. */
const GOES_ON_TO_CHECK = anyOf(
  /(?:let me(?! know)|let's|I'll|I will|I need to|I'm going to)(?: \w+ly| now| also| first| just)* (?:check|verify|confirm|test|look|see|run|re-?run|try|read|re-?read|investigate|inspect|examine|find|search|trace|debug|dig)\b/,
);

export const speculation = defineCheck({
  kind: "finder",
  name: "speculation",
  description: "Guessed causes and untested claims that are not marked as inference.",
  options: {},
  defaults: { retry: "turn" },
  cannotFix: neverFixes,
  brief: () =>
    'Verify a cause or a fix before you state it. If you cannot, start the paragraph with "Inference:".',
  compile:
    () =>
    (document, { isMidTurn }) => {
      // A hunch before a tool call is what that call tests.
      const all = isMidTurn ? [] : sentencesOf(document);
      const sentences = all
        .slice(all.findLastIndex(({ text }) => GOES_ON_TO_CHECK.test(text)) + 1)
        .filter((sentence) => !isInside(document, sentence, "heading") && !IS_LABEL.test(sentence.text));
      const marked = new Set(
        all.filter(({ text }) => MARK_OF_INFERENCE.test(text)).map(({ block }) => block),
      );
      return sentences
        .filter(({ text, block }) => !marked.has(block) && isGuess(text))
        .map(({ start, end }) => ({
          start,
          end,
          isSentence: true,
          message: `Verify ${quote(slice(document.source, { start, end }))}, or start its paragraph with "Inference:".`,
        }));
    },
});

function isGuess(text: string): boolean {
  if (text.endsWith("?") || STATES_A_RULE.test(text) || IS_NO_GUESS.test(text)) return false;
  return GUESS.test(text) || UNTESTED.test(text);
}
