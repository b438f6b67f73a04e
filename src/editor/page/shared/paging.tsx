import type { VNode } from "preact";
import { useState } from "preact/hooks";

/** Draws a long list a page at a time, so that the page stays quick. */
export function usePaging<T>(items: readonly T[], size: number): [shown: readonly T[], more: VNode | false] {
  const [limit, setLimit] = useState(size);
  const more = items.length > limit && (
    <button type="button" class="secondary" onClick={() => setLimit(limit + size)}>
      Show more ({(items.length - limit).toLocaleString()} left)
    </button>
  );
  return [items.slice(0, limit), more];
}

export function Filter({
  label,
  value,
  onInput,
}: {
  label: string;
  value: string;
  onInput: (text: string) => void;
}): VNode {
  return (
    <input
      type="search"
      class="filter"
      aria-label={label}
      placeholder={label}
      value={value}
      onInput={(event) => onInput(event.currentTarget.value)}
      // Enter would submit the form around it.
      onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
    />
  );
}
