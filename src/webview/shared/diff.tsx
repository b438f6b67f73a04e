import { diffWordsWithSpace } from "diff";
import type { ComponentChildren, VNode } from "preact";
import { useMemo } from "preact/hooks";

const TIME_ALLOWED_MS = 40;

export function Swap({ from, to }: { from: string; to: string }): VNode {
  return (
    <>
      {from && <del>{from}</del>}
      {to && <ins>{to}</ins>}
    </>
  );
}

export function Diff({ before, after, label }: { before: string; after: string; label: string }): VNode {
  const parts = useMemo(
    () => diffWordsWithSpace(before, after, { timeout: TIME_ALLOWED_MS }),
    [before, after],
  );
  return (
    <TextBox label={label}>
      {parts ? (
        parts.map(({ value, added, removed }) =>
          added ? <ins>{value}</ins> : removed ? <del>{value}</del> : value,
        )
      ) : (
        <Swap from={before} to={after} />
      )}
    </TextBox>
  );
}

/** It may scroll, so the keyboard can reach it. */
export function TextBox({
  label,
  kind = "",
  children,
}: {
  label: string;
  kind?: string;
  children: ComponentChildren;
}): VNode {
  return (
    <div class={`text ${kind}`} role="group" aria-label={label} tabIndex={0}>
      {children}
    </div>
  );
}
