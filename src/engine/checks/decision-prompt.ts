import type { ToolNames } from "../capabilities";
import { type Document, SourceText } from "../document/document";
import { type Sentence, sentencesOf } from "../document/sentences";
import { quote } from "../text/quote";
import { slice } from "../text/range";
import { defineCheck, neverFixes } from "./check";
import { anyOf } from "./heuristics";

const ASKS_TO_CHOOSE = anyOf(
  /(?:let me know|tell me|say|confirm|indicate|decide|know) (?:which|whichever|your (?:preference|choice|pick|decision)|how you(?:'d| would)? (?:like|want|prefer))/,
  /(?:(?:let me know|tell me|confirm|decide) whether|(?:let me know|tell me|confirm) if(?=.*\b(?:prefer|rather|should)\b))\b.* or (?!(?:if you )?(?:have|need|run|hit|see)\b|not\b|anything|issues|questions|concerns|problems)/,
  /(?:^|[,;:—] ?|please |just |you to )(?:pick|choose|select|decide|name|mark)(?: (?:one|between|which|whichever|from (?:these|the above)|(?:an|your|the) (?:option|approach|one|favou?rite|preferred))\b|[^.]*(?::$| or ))/,
  /(?:^|[,;:—] ?|it's |that's |is )(?:your (?:call|choice|pick|decision)|up to you)\b|(?:choice|decision|call) is yours/,
  /(?:reply|answer|respond) (?:with )?[^.]{1,30} or /,
);
const CHOICE_QUESTION = anyOf(
  /(?:^|[,;:—] ?|so |and )which\b(?! (?:version|os|browsers?|error|line|command)\b[^?]*\b(?:are|did|do|were) you (?!want|prefer|need))[^?]*\b(?:you|your|I|we|should|shall|one|option|approach|way|first|best|better|these|those|two|it be)\b/,
  /^which\b.{0,20}\?/,
  /your (?:preference|pick|choice)|any preference|(?:do|would) you (?:prefer|rather)|have a preference|what(?:'ll| will) it be/,
);
const EITHER_OR = /\b(?:or|versus|vs\.?) (?!not\b|so\b|two\b|more\b|something\b|anything\b)/i;
/** "Could you paste the log or a screenshot?" asks for information. */
const ASKS_FOR_INFORMATION = anyOf(
  /^(?:can|could|would) you (?:please )?(?:paste|send|share|show|attach|provide|post|run|check)/,
  /any (?:other )?(?:questions|issues|errors)/,
  /anything else|any (?:specific|particular|of these)|something else\?/,
  /^(?:were|was|did|have|has|are there|is there)\b|(?:work on|do|tackle) next\?/,
);
const OPEN_QUESTION = anyOf(
  /how (?:would you like|do you want|should (?:I|we)|shall (?:I|we))/,
  /what (?:would you like|do you (?:want|think)|should (?:I|we))|thoughts\?/,
);
/** What may follow a request without answering it. */
const TRAILER = anyOf(
  /^(?:thanks|thank you|cheers|let me know|just say|happy to|either|both|once you|as soon as you|I(?:'ll| will|'d| would| can|'m happy| lean| recommend| suggest)|my (?:recommendation|vote|pick))\b/,
);
const OPTION = /^\s*(?:[-*+] |\d+[.)] |\||[*_]*(?:option )?[A-D1-4][*_]*[:.)])/i;

const MOST_TRAILERS = 2;

export const decisionPrompt = defineCheck({
  kind: "finder",
  name: "decision-prompt",
  description: "A reply that ends by asking you to choose, where the question picker would serve better.",
  options: {},
  defaults: { retry: "turn" },
  isForLastMessage: true,
  // A request waits until other text follows it.
  unfinishedAt: (text) => closingRequest(new SourceText(text).document("prose"), true)?.block.start,
  cannotFix: neverFixes,
  brief: (_, tools) =>
    `When the user has to choose between options, ask with ${pickerIn(tools)}, and not in prose.`,
  compile:
    () =>
    (document, { tools }) => {
      const request = closingRequest(document, false);
      if (!request) return [];
      const message = `Ask ${quote(slice(document.source, request))} with ${pickerIn(tools)}, and not in prose.`;
      return [{ start: request.start, end: request.end, message, isSentence: true }];
    },
});

/** With `mayGoOn`, options may still follow. */
function closingRequest(document: Document, mayGoOn: boolean): Sentence | undefined {
  const isOption = ({ block }: Sentence): boolean =>
    OPTION.test(document.source.slice(block.start, block.start + 30));
  const sentences = sentencesOf(document);
  const listsOptions = mayGoOn || sentences.slice(-12).filter(isOption).length >= 2;
  let trailers = 0;
  for (const sentence of sentences.toReversed()) {
    if (isRequest(sentence.text, listsOptions) && (!isOption(sentence) || sentence.text.endsWith("?")))
      return sentence;
    // The options may come after the question.
    if (!isOption(sentence) && (!TRAILER.test(sentence.text) || ++trailers > MOST_TRAILERS)) break;
  }
  return undefined;
}

function pickerIn({ question }: ToolNames): string {
  return question ? `the ${question} tool` : "the question picker";
}

function isRequest(text: string, listsOptions: boolean): boolean {
  if (ASKS_TO_CHOOSE.test(text)) return true;
  if (listsOptions && /^(?:would you like|do you want|should|shall)\b.*:$/i.test(text)) return true;
  if (!text.endsWith("?") || ASKS_FOR_INFORMATION.test(text)) return false;
  return (
    EITHER_OR.test(text) ||
    CHOICE_QUESTION.test(text) ||
    (listsOptions && (OPEN_QUESTION.test(text) || /^which\b/i.test(text)))
  );
}
