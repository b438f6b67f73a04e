import { type Document, isInside } from "../document/document";
import type { NodeType } from "../document/nodes";
import { deleteSentence } from "../document/rewording";
import { sentencesOf } from "../document/sentences";
import { quote } from "../text/quote";
import { contains, overlapping, slice } from "../text/range";
import { TermIndex } from "../text/terms";
import type { Finder, Hit } from "./check";

/** The keys with which any rule narrows its check's hits, or fixes them in another way. */
interface FinderKeys {
  readonly except?: readonly string[];
  readonly in?: readonly NodeType[];
  readonly delete?: "sentence";
}

export function withRuleKeys(find: Finder, keys: FinderKeys): Finder {
  const exceptions = keys.except && new TermIndex(keys.except);
  return (document, context) => {
    const excepted = exceptions?.find(document) ?? [];
    const isExcused = (hit: Hit): boolean =>
      overlapping(excepted, hit).some((phrase) => contains(phrase, hit) || hit.isSentence);
    const isInPlace = (hit: Hit): boolean => keys.in?.some((type) => isInside(document, hit, type)) ?? true;
    const hits = find(document, context).filter((hit) => !isExcused(hit) && isInPlace(hit));
    return keys.delete && hits.length > 0 ? deletingSentences(document, hits) : hits;
  };
}

/** A text is never emptied: if every sentence would go, the hits have no fix, and the text is sent back. */
function deletingSentences(document: Document, hits: readonly Hit[]): Hit[] {
  const sentences = sentencesOf(document);
  const doomed = new Set(hits.flatMap((hit) => overlapping(sentences, hit)));
  const leavesText =
    doomed.size < sentences.length || document.blocks.some(({ type }) => type === "code-block");
  return hits.map((hit) => {
    const [sentence] = overlapping(sentences, hit);
    if (!sentence || !leavesText) return { ...hit, edits: undefined };
    const message = hit.mayBeSecret
      ? "Delete this sentence."
      : `Delete the sentence with ${quote(slice(document.source, hit))}.`;
    return { ...hit, message, edits: deleteSentence(document, sentence) };
  });
}
