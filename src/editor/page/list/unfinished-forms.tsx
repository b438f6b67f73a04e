import type { VNode } from "preact";
import { entryOf, titleOf } from "../drafts/draft";
import { asText } from "../drafts/values";
import type { PageProps } from "../page-props";

/** The forms that were left for another one, or for the list. */
export function UnfinishedForms({ editor, forms }: PageProps): VNode {
  const others = forms.drafts.filter((each) => each !== forms.shown && each.section !== "settings");
  return (
    <>
      {others.map((draft) => {
        const { id, command, path } = entryOf(draft, editor);
        const name = asText(id ?? command ?? path);
        return (
          <p key={draft.key} class="notice warning">
            <span class="grows">
              Not saved yet: {titleOf(draft)}
              {name && !draft.original && ` (${name})`}
            </span>
            <button class="link" aria-label={`Continue ${name}`} onClick={() => forms.show(draft)}>
              Continue
            </button>
            <button class="link" aria-label={`Discard ${name}`} onClick={() => forms.close(draft.key)}>
              Discard
            </button>
          </p>
        );
      })}
    </>
  );
}
