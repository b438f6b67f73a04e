import { looksLikeMask } from "../checks/default-mask";
import type { Rule } from "../rule";
import type { Edit } from "../text/edit";
import { byPosition, overlapping, type Range, slice, union } from "../text/range";
import type { RuleHit } from "./scan";

/** The edits of one hit, and the range that they span. */
export interface Fix extends Range {
  readonly hit: RuleHit;
  readonly edits: readonly Edit[];
}

/**
 * The fixes that can be applied together, in order. One that overlaps or touches an earlier one waits for
 * the next pass. Masks go first and alone, so that no other fix can disguise a secret by editing it. A pack's
 * fix also waits for any written rule's that it overlaps, and any fix for a locked rule's.
 */
export function compatibleFixes(text: string, hits: readonly RuleHit[]): Fix[] {
  const proposed = hits.flatMap((hit): Fix[] => {
    const edits =
      hit.action === "fix" ? (hit.edits ?? []).filter((edit) => slice(text, edit) !== edit.text) : [];
    const [first, last] = [edits[0], edits.at(-1)];
    return first && last ? [{ hit, edits, start: first.start, end: last.end }] : [];
  });
  const masks = proposed.filter(
    ({ hit, edits }) =>
      hit.rule.isGuard || (hit.rule.onError === "block" && edits.some((edit) => looksLikeMask(edit.text))),
  );
  const others = yieldingTo(
    yieldingTo(proposed, ({ locked }) => locked === true),
    ({ origin, locked }) => origin !== "pack" || locked === true,
  );
  const chosen: Fix[] = [];
  for (const fix of (masks.length > 0 ? masks : others).sort(byPosition)) {
    const last = chosen.at(-1);
    // One rule's own matches, such as each ! of "!!!", are known to be independent.
    const mayTouch =
      last?.hit.rule === fix.hit.rule && last.end === last.hit.end && fix.start === fix.hit.start;
    if (!last || fix.start > last.end || (fix.start === last.end && mayTouch)) chosen.push(fix);
  }
  return chosen;
}

/** The fixes without those that overlap one of a rule which goes first. */
function yieldingTo(fixes: readonly Fix[], goesFirst: (rule: Rule) => boolean): Fix[] {
  const taken = union(fixes.filter(({ hit }) => goesFirst(hit.rule)));
  return fixes.filter((fix) => goesFirst(fix.hit.rule) || overlapping(taken, fix).length === 0);
}
