import type { Editor } from "./editor";
import type { Forms } from "./use-forms";
import type { Saver } from "./use-saver";

/** What a tab is given. */
export interface PageProps {
  readonly editor: Editor;
  readonly forms: Forms;
  readonly saver: Saver;
}
