import { looksLikeMask } from "../checks/default-mask";
import type { ReviewContext } from "../review/context";
import { hiddenRanges, maskedSlice, mayHide } from "../review/secrecy";
import { type Finding, replacementOf, type Verdict } from "../review/verdict";
import type { Action, Rule } from "../rule";
import { overlapping, slice } from "../text/range";
import type { Sample } from "./report";

const CONTEXT = 60;
const LONGEST_FINDING = 240;
const PLAIN_WORDS = /^(?:\p{Lu}?\p{Ll}{0,20}(?:[\s\p{P}]+|$)){1,12}$/u;

/** The text of a sample. */
export type Excerpt = Omit<Sample, "time" | "in" | "path">;

/** A finding with the words around it, or undefined if it cannot be known what in the text is secret. */
export async function excerptOfFinding(
  finding: Finding,
  verdict: Verdict,
  rules: readonly Rule[],
  context: ReviewContext,
): Promise<Excerpt | undefined> {
  const { original } = verdict;
  const ruleOf = ({ rule }: Finding): Rule | undefined => rules.find(({ id }) => id === rule);
  // Any fix by a regex may be a mask, but a pack's is shown, and so is one that turns plain words into others.
  const mayBeSecret = (each: Finding): boolean =>
    ruleOf(each)?.origin !== "pack" && !isPlain(slice(original, each));
  const hides = (each: Finding): boolean =>
    mayHide({ ...each, mayBeSecret: false }) ||
    (mayHide(each) &&
      (mayBeSecret(each) ||
        looksLikeMask(ruleOf(each)?.mask ?? "") ||
        looksLikeMask(replacementOf(each, verdict))));
  const hidden = await hiddenRanges(original, rules, context, verdict.findings.filter(hides), hides);
  if (!hidden) return undefined;

  const { start, action } = finding;
  const end = Math.min(finding.end, start + LONGEST_FINDING);
  const lead = /[^\r\n]*$/.exec(original.slice(Math.max(0, start - CONTEXT), start))?.[0] ?? "";
  const tail = /^[^\r\n]*/.exec(original.slice(end, end + CONTEXT))?.[0] ?? "";
  const part = (from: number, to: number): string => maskedSlice(original, { start: from, end: to }, hidden);
  const showsFix = action === "fix" && overlapping(hidden, finding).length === 0;
  const needsReason =
    ruleOf(finding)?.needs.includes("session") === true && overlapping(hidden, finding).length === 0;
  return copied({
    why: needsReason ? await maskedStart(finding.message, 2 * LONGEST_FINDING, rules, context) : undefined,
    action,
    before: (lead.length === CONTEXT ? "…" : "") + part(start - lead.length, start),
    found: part(start, end),
    replacement: showsFix ? replacementOf(finding, verdict).slice(0, LONGEST_FINDING) : undefined,
    after: part(end, end + tail.length) + (tail.length === CONTEXT ? "…" : ""),
  });
}

/** The start of a command, a path or a prompt, or undefined if it cannot be known what in it is secret. */
export async function excerptOfText(
  text: string,
  action: Action,
  rules: readonly Rule[],
  context: ReviewContext,
): Promise<Excerpt | undefined> {
  const found = await maskedStart(text, LONGEST_FINDING, rules, context);
  return found === undefined
    ? undefined
    : copied({ action, before: "", found, after: text.length > LONGEST_FINDING ? "…" : "" });
}

async function maskedStart(
  text: string,
  length: number,
  rules: readonly Rule[],
  context: ReviewContext,
): Promise<string | undefined> {
  // A rule on prose passes over quotations, and in a command the quotes are only the shell's.
  const unquoted = await hiddenRanges(text.replace(/["'`]/g, " "), rules, context);
  const hidden = unquoted && (await hiddenRanges(text, rules, context, unquoted));
  return hidden && maskedSlice(text, { start: 0, end: Math.min(text.length, length) }, hidden);
}

function isPlain(text: string): boolean {
  return !/\p{L}[./@_:\\-]+\p{L}/u.test(text) && PLAIN_WORDS.test(text);
}

/** A slice of a string keeps all of that string in memory. */
function copied(excerpt: Excerpt): Excerpt {
  return JSON.parse(JSON.stringify(excerpt)) as Excerpt;
}
