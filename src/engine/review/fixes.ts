import { looksLikeMask } from "../checks/default-mask";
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
 * fix also waits for any written rule's that it overlaps.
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
  const written = union(proposed.filter(({ hit }) => hit.rule.origin !== "pack"));
  const others = proposed.filter(
    (fix) => fix.hit.rule.origin !== "pack" || overlapping(written, fix).length === 0,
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
