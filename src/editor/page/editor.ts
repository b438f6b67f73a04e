import type { Activity, Change, EditorState, ExampleScores, FormSchemas } from "../messages";
import { vscode } from "./channel";

/** All that the extension has told the page. */
export interface Editor {
  readonly state: EditorState;
  readonly schemas: FormSchemas;
  readonly activity?: Activity;
  readonly scores: ExampleScores;
}

/** Edits the document, which is then dirty, as after typing in it. */
export function change({ version }: EditorState, changes: readonly Change[], id = "", saves = false): void {
  vscode.postMessage({ type: "change", id, version, changes, saves });
}
