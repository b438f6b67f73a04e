import { useLayoutEffect, useState } from "preact/hooks";
import type { Sample } from "../messages";
import { useMessage, vscode } from "./channel";
import type { Draft } from "./drafts/draft";
import {
  type OpenForms,
  readOpenForms,
  showing,
  showingList,
  touchedOnly,
  withDraft,
  withoutDraft,
} from "./drafts/open-forms";

/** The page's open forms, and what can be done with them. */
export interface Forms extends Pick<OpenForms, "drafts" | "sample"> {
  readonly shown?: Draft;
  readonly show: (draft: Draft) => void;
  readonly showList: () => void;
  readonly update: (draft: Draft) => void;
  readonly close: (key: string) => void;
  readonly setSample: (sample: Partial<Sample>) => void;
}

export function useForms(kept: string | undefined): Forms {
  const [forms, setForms] = useState(() => readOpenForms(kept));
  // At once, since the page gets no warning when it is closed.
  useLayoutEffect(
    () => vscode.postMessage({ type: "keep", json: JSON.stringify(touchedOnly(forms)) }),
    [forms],
  );

  useMessage("scriptCreated", ({ form, path }) =>
    setForms((all) => {
      const draft = all.drafts.find(({ key }) => key === form);
      return draft
        ? withDraft(all, { ...draft, isTouched: true, value: { ...draft.value, type: "module", path } })
        : all;
    }),
  );

  return {
    ...forms,
    shown: forms.drafts.find(({ key }) => key === forms.shown),
    show: (draft) => setForms((all) => showing(all, draft)),
    showList: () => setForms(showingList),
    update: (draft) => setForms((all) => withDraft(all, draft)),
    close: (key) => setForms((all) => withoutDraft(all, key)),
    setSample: (sample) => setForms((all) => ({ ...all, sample })),
  };
}
