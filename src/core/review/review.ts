import type { Deadline } from "../deadline";
import { LIMITS, tooLarge } from "../limits";
import type { Rule } from "../rules/rule";
import { applyEdits, OffsetMap } from "../text/edit";
import { byPosition } from "../text/range";
import { compatibleFixes } from "./fixes";
import { type RuleHit, Scanner } from "./scan";
import type { Finding, Verdict } from "./verdict";

const MOST_PASSES = 20;

/** Fixes a text, then judges what the fixes left. The result is a fixed point: a second review changes nothing. */
export function review(text: string, rules: readonly Rule[], deadline: Deadline): Verdict {
  const scanner = new Scanner(rules, deadline);
  if (text.length > LIMITS.text) {
    const cause = tooLarge("the text", LIMITS.text).message.slice(0, -1);
    for (const rule of rules) scanner.failures.set(rule, cause);
  }
  let settled;
  while (!(settled = settle(text, scanner)));

  const failures = Array.from(scanner.failures, ([rule, cause]) => failure(rule, cause));
  const findings = failures.concat(settled.findings.sort(byPosition));
  const isDenied = findings.some(({ action }) => action === "block" || action === "redraft");
  const decision = isDenied ? "deny" : settled.text === text ? "allow" : "modify";
  const { maps } = settled;
  return {
    decision,
    text: settled.text,
    findings,
    locate: (range) => maps.reduce((at, map) => map.forward(at), range),
  };
}

interface Settled {
  readonly text: string;
  readonly findings: Finding[];
  readonly maps: readonly OffsetMap[];
}

/** Applies fixes until none is left. If that never happens, it fails the rules at fault and gives nothing. */
function settle(original: string, scanner: Scanner): Settled | undefined {
  const maps: OffsetMap[] = [];
  const toFinding = ({ rule, action, message, start, end }: RuleHit): Finding => {
    const range = maps.reduceRight((at, map) => map.back(at), { start, end });
    return { rule: rule.id, ...range, message, action, reason: rule.reason };
  };
  let fixed: Finding[] = [];
  let text = original;
  for (;;) {
    const hits = scanner.scan(text);
    const fixes = compatibleFixes(text, hits);
    if (fixes.length === 0) {
      return {
        text,
        maps,
        findings: fixed.concat(hits.filter(({ action }) => action !== "fix").map(toFinding)),
      };
    }
    const isRunaway = maps.length >= 3 && text.length > 20 * original.length + 10_000;
    if (maps.length === MOST_PASSES || isRunaway) {
      for (const { hit } of fixes)
        scanner.failures.set(hit.rule, "its fix keeps matching again, or undoes another rule's");
      return undefined;
    }
    const edits = fixes.flatMap((fix) => fix.edits);
    fixed = fixed.concat(fixes.map(({ hit }) => toFinding(hit)));
    maps.push(new OffsetMap(edits));
    text = applyEdits(text, edits);
  }
}

function failure({ id, onError }: Rule, cause: string): Finding {
  const action = onError === "block" ? "block" : "warn";
  return { rule: id, start: 0, end: 0, message: `The rule failed: ${cause}.`, action, isFailure: true };
}
