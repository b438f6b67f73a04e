import type { Activity, EditorState, ExampleScores, FormSchemas } from "../messages";

/** All that the extension has told the page. */
export interface Editor {
  readonly state: EditorState;
  readonly schemas: FormSchemas;
  readonly activity?: Activity;
  readonly scores: ExampleScores;
}
