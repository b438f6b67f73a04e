import * as z from "zod";
import { type Document, isInside } from "../../document/document";
import { type Sentence, sentencesOf } from "../../document/sentences";
import { once } from "../../once";
import { fill } from "../../text/edit";
import { quote } from "../../text/quote";
import { type Range, slice, union } from "../../text/range";
import { defineCheck, type Hit } from "../check";
import { MARK_OF_INFERENCE } from "../heuristics";
import { diskFaultOf } from "../references";
import { fileNamesIn, pointersIn } from "../references/pointers";
import { isClaim } from "./claims";

const SOURCE = new RegExp(
  [
    /https?:\/\/|\]\([^\s)]|\[\^?\d+\]|\[\^\w+\]/,
    /\w\.[A-Za-z]\w{0,7}(?::\d|#L\d)|\b[Ll]ines? \d/,
    /\b(?:RFC|PEP|JEP|KEP|CVE|ISO|IEEE|WCAG|NIST|ECMA|arXiv|doi)[ :-]{0,2}(?:SP )?\d|\b(?:[Ss]ection|[Cc]hapter|[Aa]rticle|[Cc]lause|[Ii]tem|§) ?\d/,
    /\b[Ss]ources?:|et al\b|\([A-Z][\w &]+,? (?:19|20)\d\d\)|\b(?:19|20)\d\d (?:[A-Z]\w+ ){1,5}(?:Survey|Report|Index|Study)/,
    /\bI (?:measured|benchmarked|timed|profiled|counted)\b/,
  ]
    .map(({ source }) => source)
    .join("|"),
);

export const citation = defineCheck({
  kind: "finder",
  name: "citation",
  description: "Factual claims with no link, file and line, source or mark of inference.",
  options: {
    marker: z.string().min(1).optional().meta({
      title: "Marker",
      description: "Such as [citation needed]. With a marker, a claim is marked and not sent back.",
    }),
  },
  defaults: { retry: "turn" },
  needs: () => ["disk"],
  filesIn: fileNamesIn,
  cannotFix: ({ marker }) => (marker ? undefined : 'Add "marker"'),
  brief: () =>
    'Give each factual claim a link or a file:line in the same paragraph, or mark it "from memory".',
  compile:
    ({ marker }) =>
    (document, context) => {
      const sentences = sentencesOf(document);
      const withoutFalseSources = once(() =>
        fill(
          document.source,
          union(pointersIn(document).filter((pointer) => "path" in pointer && diskFaultOf(pointer, context))),
          " ",
        ),
      );
      const hasSource = new Map<Range, boolean>();
      const isSourced = (block: Range): boolean => {
        // The marker settles its own sentence, and not the rest of the paragraph.
        const text = slice(withoutFalseSources(), block).replaceAll(marker ?? "\0", "");
        return SOURCE.test(text) || MARK_OF_INFERENCE.test(text.replaceAll("’", "'"));
      };
      return sentences
        .filter((sentence) => {
          if (
            isInside(document, sentence, "heading") ||
            !isClaim(sentence.text) ||
            (marker && slice(document.source, sentence).includes(marker.trim()))
          )
            return false;
          if (!hasSource.has(sentence.block)) hasSource.set(sentence.block, isSourced(sentence.block));
          return !hasSource.get(sentence.block);
        })
        .map((sentence) => hitFor(document, sentence, marker));
    },
});

function hitFor({ source }: Document, { start, end }: Sentence, marker: string | undefined): Hit {
  const claim = source.slice(start, end);
  const at = start + claim.replace(/[\s.!:]{1,10}[*_]{0,3}$/, "").length;
  return {
    start,
    end,
    isSentence: true,
    message: `Give a source for ${quote(claim)}, or mark it "from memory".`,
    edits: marker ? [{ start: at, end: at, text: ` ${marker.trim()}` }] : undefined,
  };
}
