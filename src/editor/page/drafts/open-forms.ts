import type { Sample } from "../../messages";
import type { Draft } from "./draft";
import { isSame } from "./values";

const VERSION = 1;

/** All that the user has typed in the page and not saved. The extension keeps it across a close or a reload. */
export interface OpenForms {
  readonly version: typeof VERSION;
  readonly drafts: readonly Draft[];
  /** The key of the draft that the Rules tab shows in place of its list. */
  readonly shown?: string;
  /** The sample beside the list. */
  readonly sample?: Partial<Sample>;
}

export function readOpenForms(json = "{}"): OpenForms {
  const kept = JSON.parse(json) as Partial<OpenForms>;
  return kept.version === VERSION ? (kept as OpenForms) : { version: VERSION, drafts: [] };
}

/** What is worth keeping: a form that nobody has typed in can be opened again. */
export function touchedOnly(forms: OpenForms): OpenForms {
  return { ...forms, drafts: forms.drafts.filter(({ isTouched }) => isTouched) };
}

export function showingList(forms: OpenForms): OpenForms {
  return { ...touchedOnly(forms), shown: undefined };
}

/** Shows a draft, or the unfinished one of the same entry. What was typed in other forms stays. */
export function showing(forms: OpenForms, draft: Draft): OpenForms {
  const { key, section, original } = draft;
  const { drafts } = touchedOnly(forms);
  const isOfSameEntry = (each: Draft): boolean =>
    original !== undefined &&
    each.section === section &&
    each.original?.id === original.id &&
    isSame(each.original?.own, original.own);
  const unfinished = drafts.find((each) => each.key === key || isOfSameEntry(each));
  return { ...forms, drafts: unfinished ? drafts : [...drafts, draft], shown: (unfinished ?? draft).key };
}

export function withDraft(forms: OpenForms, draft: Draft): OpenForms {
  const at = forms.drafts.findIndex(({ key }) => key === draft.key);
  return { ...forms, drafts: at === -1 ? [...forms.drafts, draft] : forms.drafts.with(at, draft) };
}

export function withoutDraft(forms: OpenForms, key: string): OpenForms {
  return { ...forms, drafts: forms.drafts.filter((each) => each.key !== key) };
}
