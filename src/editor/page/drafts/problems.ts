import type { Editor } from "../editor";
import { shownFields } from "../tasks";
import { type Draft, entryOf, taskOf } from "./draft";
import { rowFaults } from "./typed";
import { valueAt } from "./values";

/** What only the form can see is wrong with a draft. */
export interface FormProblems {
  /** A field that the short form needs is empty. The user hears of it on saving, and not before. */
  readonly missing: readonly string[];
  readonly rows: readonly string[];
}

/** With `isAdvanced`, the full form may say in another way what the short one needs. */
export function formProblems(draft: Draft, editor: Editor, isAdvanced: boolean): FormProblems {
  const entry = entryOf(draft, editor);
  const fields = isAdvanced && draft.original ? [] : shownFields(taskOf(draft), entry);
  return {
    missing: fields.flatMap(({ path, ifEmpty }) =>
      ifEmpty && valueAt(entry, ...path) === undefined ? ifEmpty : [],
    ),
    rows: rowFaults(draft.value),
  };
}
