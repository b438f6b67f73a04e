import { type Document, SourceText } from "../document/document";
import type { NodeType } from "../document/nodes";
import { sentencesOf } from "../document/sentences";
import type { Rule } from "../rule";
import { overlapping, type Range, rangeOf, slice, union } from "../text/range";
import { countWordsRoughly, type Expectations } from "./redraft-fault";
import { type Finding, findingsTo, type Verdict } from "./verdict";

const LONGEST_CLOSING_REMARK = 12;
const OPENING_LENGTH = 200;

const NUMBER = /\d(?:[\d.,]*\d)?/g;
const URL = /https?:\/\/[^\s<>()]*[^\s<>().,;:!?]/g;
/** Of the names that stand in prose without backticks: a flag, a path, or a file's name. */
const PATH_OR_FLAG = /^--?\w|^(?:~|\.\.?)?\/\w|\w\/.*[./]\w|\w\w\.[a-z]\w{0,4}(?::\d+)?$/;

/** What a new draft of a verdict's text, from `from` on, must keep. */
export function expectationsOf(verdict: Verdict, from: number, rules: readonly Rule[]): Expectations {
  const { original, text, locate } = verdict;
  const broken = findingsTo("redraft", verdict);
  const isAboutAll = ({ start, end, isHandler }: Finding): boolean =>
    isHandler === true || (start === 0 && end >= original.length);
  const ofWholeText = broken.filter(isAboutAll);
  // A judge or a handler may object to anything. A check of length or language leaves the code alone.
  const mayBeAboutCode = ofWholeText.some(
    ({ rule }) => rules.find(({ id }) => id === rule)?.reads !== "prose",
  );

  const document = new SourceText(text).document("prose");
  const touched = union(broken.filter((finding) => !isAboutAll(finding)).map(locate));
  const isUntouched = (range: Range): boolean =>
    range.start >= from && overlapping(touched, range).length === 0;
  const candidates =
    ofWholeText.length === 0 ? [...codeIn(document), ...factsIn(document)] : codeIn(document, ["code-block"]);
  const kept = mayBeAboutCode ? [] : candidates.filter(isUntouched).map((range) => slice(text, range).trim());

  const untouched = sentencesOf(document).filter(isUntouched);
  const untouchedWords = untouched.reduce((sum, sentence) => sum + countWordsRoughly(sentence.text), 0);
  const isRemark = ofWholeText.length === 0 && kept.length === 0 && untouchedWords <= LONGEST_CLOSING_REMARK;
  return {
    kept: [...new Set(kept)].filter(Boolean),
    untouchedWords: ofWholeText.length === 0 ? untouchedWords : 0,
    opening: text.slice(from, from + OPENING_LENGTH),
    mayBeEmpty: isRemark && text.slice(0, from).trim() !== "",
  };
}

/** Code without its backticks and fences, which a redraft may lay out differently. */
function codeIn(
  { source, nodes }: Document,
  types: readonly NodeType[] = ["code-block", "inline-code"],
): Range[] {
  return nodes
    .filter(({ type }) => types.includes(type))
    .map((node) => {
      const code = slice(source, node);
      const opener = (node.type === "code-block" ? /^(?:```|~~~).*/ : /^`+/).exec(code)?.[0] ?? "";
      const closer = opener === "" ? "" : (/[`~]+$/.exec(code)?.[0] ?? "");
      return { start: node.start + opener.length, end: node.end - closer.length };
    });
}

function factsIn({ source, reading, identifiers }: Document): Range[] {
  const paths = identifiers.filter((range) => PATH_OR_FLAG.test(slice(source, range)));
  const numbers = Array.from(reading.matchAll(NUMBER), (match) => rangeOf(match));
  const links = Array.from(source.matchAll(URL), (match) => rangeOf(match));
  return [...paths, ...links, ...numbers];
}
