import { once } from "../once";
import type { Rule } from "../rule";
import { applyEdits, type Edit, OffsetMap } from "../text/edit";
import { byPosition } from "../text/range";
import type { RuleHit, Scanner } from "./scan";
import { decide, failureOf, type Finding, type Verdict } from "./verdict";

const MOST_PASSES = 20;
/** The rules that fixed something in this many of the last passes are those that do not settle. */
const PASSES_OF_A_CYCLE = 4;

/** A text with all its fixes made, as plain data. */
export interface FixedText {
  readonly text: string;
  readonly findings: readonly Finding[];
  /** The edits of each pass. */
  readonly passes: readonly (readonly Edit[])[];
}

export function verdictOf(original: string, { text, findings, passes }: FixedText): Verdict {
  const maps = once(() => passes.map((edits) => new OffsetMap(edits)));
  return decide({
    original,
    text,
    findings,
    locate: (range) => maps().reduce((at, map) => map.forward(at), range),
  });
}

/** Fixes a text until no fix is left, and reports what remains. A second review therefore changes nothing. */
export function applyFixes(original: string, scanner: Scanner): FixedText {
  const passes: { readonly edits: Edit[]; readonly map: OffsetMap; readonly rules: Set<Rule> }[] = [];
  const toFinding = ({ rule, action, message, start, end, mayBeSecret }: RuleHit): Finding => {
    const range = passes.reduceRight((at, { map }) => map.back(at), { start, end });
    const { id, reason, retry, isGuard } = rule;
    return {
      rule: id,
      start: range.start,
      end: range.end,
      message,
      action,
      reason,
      retry,
      mayBeSecret,
      isGuarded: isGuard,
    };
  };
  let fixed: Finding[] = [];
  // No fix can hide text from a rule that blocks, so what such a rule finds in any pass stands.
  const blocks = new Map<string, Finding>();
  let text = original;
  for (;;) {
    const { hits, fixes } = scanner.scan(text);
    for (const finding of hits.filter(({ action }) => action === "block").map(toFinding))
      blocks.set(`${finding.start} ${finding.rule}`, finding);
    if (fixes.length === 0) {
      const remaining = hits.filter(({ action }) => action !== "fix" && action !== "block").map(toFinding);
      const failures = Array.from(scanner.failures, ([rule, cause]) => failureOf(rule, cause));
      const findings = failures.concat(fixed.concat([...blocks.values()], remaining).sort(byPosition));
      return { text, findings, passes: passes.map(({ edits }) => edits) };
    }

    const isRunaway = passes.length >= 3 && text.length > 20 * original.length + 10_000;
    if (passes.length === MOST_PASSES || isRunaway) {
      const unsettled = passes.slice(-PASSES_OF_A_CYCLE).flatMap(({ rules }) => [...rules]);
      scanner.fail(
        weakestOf([...fixes.map(({ hit }) => hit.rule), ...unsettled]),
        "its fix keeps matching again, or undoes another rule's",
      );
      return applyFixes(original, scanner);
    }
    const edits = fixes.flatMap((fix) => fix.edits);
    fixed = fixed.concat(fixes.map(({ hit }) => toFinding(hit)));
    passes.push({ edits, map: new OffsetMap(edits), rules: new Set(fixes.map(({ hit }) => hit.rule)) });
    text = applyEdits(text, edits);
  }
}

/** Of rules that undo each other, only one has to go: never a mask or a locked one if there is another, and a pack's or a project's before the user's. */
function weakestOf(rules: readonly Rule[]): Rule {
  const strength = ({ locked, onError, origin }: Rule): number =>
    (locked ? 3 : 0) + (onError === "block" ? 6 : 0) + ["pack", "project", "user"].indexOf(origin);
  return rules.reduce((weakest, rule) => (strength(rule) < strength(weakest) ? rule : weakest));
}
