import type { VNode } from "preact";
import type { FormPartProps } from "./props";

/** What to know before changing an entry: which other layers have a say in it. */
export function FormNotices({ editor, draft, entry }: FormPartProps): VNode {
  const { section, original } = draft;
  const overruled = Object.keys(original?.above ?? {}).filter((key) => key !== "id");
  const namesake =
    entry.id !== original?.id &&
    editor.state.entries.find((each) => each.section === section && each.id === entry.id && !each.own);
  return (
    <>
      {original?.beneath && (
        <p class="muted field">From {original.origins.join(" + ")}. This file keeps only what you change.</p>
      )}
      {overruled.length > 0 && (
        <p class="notice warning">A later file has the last word on: {overruled.join(", ")}.</p>
      )}
      {namesake && (
        <p class="notice warning">
          This name is in use ({namesake.origins.join(", ")}), so the two would merge.
        </p>
      )}
    </>
  );
}
