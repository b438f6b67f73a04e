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
  const runs = useMemo(() => runsBetween(before, after), [before, after]);
  return (
    <TextBox label={label}>{runs.map((run) => (typeof run === "string" ? run : <Swap {...run} />))}</TextBox>
  );
}

export function UnifiedDiff({ diff, label }: { diff: string; label: string }): VNode {
  return (
    <TextBox label={label}>
      {diff.split(/(?<=\n)/).map((line) => {
        if (/^\+(?!\+\+ )/.test(line)) return <ins>{line}</ins>;
        return /^-(?!-- )/.test(line) ? <del>{line}</del> : line;
      })}
    </TextBox>
  );
}

/** Changes that only a space parts are joined, so that a replaced phrase reads as one. */
function runsBetween(before: string, after: string): (string | { from: string; to: string })[] {
  const parts = diffWordsWithSpace(before, after, { timeout: TIME_ALLOWED_MS });
  if (!parts) return [{ from: before, to: after }];
  const runs: ReturnType<typeof runsBetween> = [];
  for (const [i, { value, added, removed }] of parts.entries()) {
    const last = runs.at(-1);
    const joins = value === " " && typeof last === "object" && i < parts.length - 1;
    if (!added && !removed && !joins) runs.push(value);
    else if (typeof last !== "object") runs.push({ from: added ? "" : value, to: removed ? "" : value });
    else
      Object.assign(last, { from: last.from + (added ? "" : value), to: last.to + (removed ? "" : value) });
  }
  return runs;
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
