import { applyEdits, OffsetMap } from "../text/edit";
import { byPosition } from "../text/range";
import type { RuleHit, Scanner } from "./scan";
import { decide, failureOf, type Finding, type Verdict } from "./verdict";

const MOST_PASSES = 20;

/** Fixes a text until no fix is left, and reports what remains. A second review therefore changes nothing. */
export function applyFixes(original: string, scanner: Scanner): Verdict {
  const maps: OffsetMap[] = [];
  const toFinding = ({ rule, action, message, start, end, mayBeSecret }: RuleHit): Finding => {
    const range = maps.reduceRight((at, map) => map.back(at), { start, end });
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
  let text = original;
  for (;;) {
    const { hits, fixes } = scanner.scan(text);
    if (fixes.length === 0) {
      const found = fixed
        .concat(hits.filter(({ action }) => action !== "fix").map(toFinding))
        .sort(byPosition);
      const findings = Array.from(scanner.failures, ([rule, cause]) => failureOf(rule, cause)).concat(found);
      return decide({
        original,
        text,
        findings,
        locate: (range) => maps.reduce((at, map) => map.forward(at), range),
      });
    }
    const isRunaway = maps.length >= 3 && text.length > 20 * original.length + 10_000;
    if (maps.length === MOST_PASSES || isRunaway) {
      for (const { hit } of fixes)
        scanner.fail(hit.rule, "its fix keeps matching again, or undoes another rule's");
      return applyFixes(original, scanner);
    }
    const edits = fixes.flatMap((fix) => fix.edits);
    fixed = fixed.concat(fixes.map(({ hit }) => toFinding(hit)));
    maps.push(new OffsetMap(edits));
    text = applyEdits(text, edits);
  }
}
