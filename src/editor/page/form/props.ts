import type { JsonObject } from "../../messages";
import type { Draft } from "../drafts/draft";
import type { Editor } from "../editor";

/** What each part of an entry's form is given. */
export interface FormPartProps {
  readonly editor: Editor;
  readonly draft: Draft;
  /** What saving the draft would make. */
  readonly entry: JsonObject;
  readonly onInput: (value: JsonObject) => void;
}
