import { looksLikeMask } from "../checks/default-mask";
import { timeAllowedFor } from "../deadline";
import type { ReviewContext } from "../review/context";
import { frontMatterEnd, isDocument, viewsOf } from "../review/file-change";
import { compatibleFixes, type Fix } from "../review/fixes";
import { gather, selectRules } from "../review/gather";
import { loadFinders, type RuleHit, Scanner } from "../review/scan";
import { decide, type Verdict } from "../review/verdict";
import type { Rule } from "../rule";
import { applyEdits, type Edit, OffsetMap } from "../text/edit";
import { overlapping, type Range, slice, union } from "../text/range";
import { suppressionsIn } from "./suppressions";

const MOST_PASSES = 20;

/** A file or a commit message that `check --strict` reads. */
export interface LintedText {
  readonly text: string;
  /** From the project's root. It is empty for what is no file. */
  readonly path: string;
  /** Only findings in these ranges count. */
  readonly changed?: readonly Range[];
  /** Comments in the text can suppress findings. */
  readonly allowsSuppression?: boolean;
  /** Overwrites what is no part of the text, and keeps the offsets of the rest. */
  readonly visiblePart?: (text: string) => string;
}

/** A verdict with only the findings that count. */
export function withFindingsThatCount(verdict: Verdict, rules: readonly Rule[], linted: LintedText): Verdict {
  const counts = countsIn(linted);
  const findings = verdict.findings.filter((finding) => {
    const rule = rules.find(({ id }) => id === finding.rule);
    return finding.isFailure === true || !rule || counts(rule, finding);
  });
  return decide({ ...verdict, findings });
}

/** Makes the fixes of the findings that count, and says how many. It never writes a mask, which would destroy the value. */
export async function fixLinted(
  given: LintedText,
  rules: readonly Rule[],
  context: ReviewContext,
): Promise<{ fixed: LintedText; count: number }> {
  let [fixed, count] = [given, 0];
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const fixes = await nextFixes(fixed, rules, context);
    if (fixes.length === 0) return { fixed, count };
    const lineEnd = /\r\n?|\n/.exec(fixed.text)?.[0] ?? "\n";
    const edits = fixes
      .flatMap((fix) => fix.edits)
      .map((edit): Edit => ({ ...edit, text: edit.text.replace(/\r\n?|\n/g, lineEnd) }));
    const map = new OffsetMap(edits);
    const changed = fixed.changed && union(fixed.changed.map((range) => map.forward(range)));
    fixed = { ...fixed, text: applyEdits(fixed.text, edits), changed };
    count += fixes.length;
  }
  // Fixes that undo each other would leave the text in any state.
  return { fixed: given, count: 0 };
}

function countsIn({
  text,
  path,
  changed,
  allowsSuppression,
}: LintedText): (rule: Rule, range: Range) => boolean {
  // As when an agent writes the file, front matter is data and not prose.
  const bodyStart = isDocument(path) ? frontMatterEnd(text) : 0;
  const isSuppressed = allowsSuppression ? suppressionsIn(text) : undefined;
  return (rule, { start, end }) =>
    (start >= bodyStart || end > bodyStart || rule.isGuard) &&
    !isSuppressed?.(rule, start) &&
    (!changed || overlapping(changed, { start, end: Math.max(end, start + 1) }).length > 0);
}

/** The fixes of one pass. They all come from one view of the text, so that they cannot overlap. */
async function nextFixes(linted: LintedText, rules: readonly Rule[], context: ReviewContext): Promise<Fix[]> {
  const { text, path, visiblePart } = linted;
  const visible = visiblePart?.(text) ?? text;
  const counts = countsIn(linted);
  const hidden = union(await hitsIn(visible, rules.filter(hides), context));
  for (const view of await viewsOf(visible, path, rules.filter(fixesFiles))) {
    // An edit that reaches from a comment into the code was made for a text that is not the file's.
    const isSafe = (edit: Edit): boolean =>
      slice(view.text, edit) === slice(text, edit) &&
      overlapping(hidden, edit).length === 0 &&
      !(view.isComments && /[\r\n]|\*\/|-->|"""|'''/.test(edit.text));
    const hits = (await hitsIn(view.text, view.rules, context)).filter(
      (hit) => counts(hit.rule, hit) && hit.edits?.every(isSafe),
    );
    const fixes = compatibleFixes(view.text, hits);
    if (fixes.length > 0) return fixes;
  }
  return [];
}

/** No fix may hide text from such a rule, or alter a secret. */
function hides(rule: Rule): boolean {
  return rule.isGuard || rule.action === "block" || looksLikeMask(rule.mask ?? "");
}

function fixesFiles(rule: Rule): boolean {
  return rule.action === "fix" && !hides(rule);
}

async function hitsIn(text: string, given: readonly Rule[], context: ReviewContext): Promise<RuleHit[]> {
  const { rules } = await selectRules(text, given, context);
  const [finders, known] = [await loadFinders(rules), await gather(text, rules, context)];
  if (finders.size === 0) return [];
  // One deadline is enough, since the review before has set aside any rule that hangs.
  return context.deadline(
    rules.length * timeAllowedFor(text),
    () => new Scanner(finders, known).scan(text).hits,
  );
}
