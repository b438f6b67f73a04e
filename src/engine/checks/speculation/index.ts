import { isInside } from "../../document/document";
import { sentencesOf } from "../../document/sentences";
import { quote } from "../../text/quote";
import { slice } from "../../text/range";
import { defineCheck, neverFixes } from "../check";
import { anyOf, MARK_OF_INFERENCE } from "../heuristics";
import { isGuess } from "./guesses";

const MOST_SENTENCES_OF_A_SHORT_REPLY = 4;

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
        .filter((sentence) => !isInside(document, sentence, "heading"));
      const marked = new Set(
        all.filter(({ text }) => MARK_OF_INFERENCE.test(text)).map(({ block }) => block),
      );
      return sentences
        .filter(
          ({ text, block }) =>
            !marked.has(block) && isGuess(text, all.length <= MOST_SENTENCES_OF_A_SHORT_REPLY),
        )
        .map(({ start, end }) => ({
          start,
          end,
          isSentence: true,
          message: `Verify ${quote(slice(document.source, { start, end }))}, or start its paragraph with "Inference:".`,
        }));
    },
});
