import type { NudgePreview } from "../core/nudges/preview";
import type { Report } from "../core/review/report";
import type { JsonObject } from "../core/rules/entry";
import type { JsonSchema } from "../core/rules/json-schema";
import type { Problem } from "../core/rules/problem";
import type { ListName } from "../core/rules/schema";

// The messages between the rule editor's page and the extension.

export type { JsonObject, JsonSchema, ListName, Problem, Report };

export type ConnectedRoute = "mod" | "bridge";

export interface ListedEntry {
  /** Its place in its list. */
  readonly index: number;
  readonly value: JsonObject;
  readonly problems: readonly Problem[];
}

export interface RuleFileView {
  readonly parses: boolean;
  readonly packs: readonly string[];
  /** Each list has a schema for each check or pattern. */
  readonly lists: Readonly<
    Record<
      ListName,
      { readonly entries: readonly ListedEntry[]; readonly schemas: Readonly<Record<string, JsonSchema>> }
    >
  >;
  /** Those that belong to no entry. */
  readonly problems: readonly Problem[];
}

export interface EditorState extends RuleFileView {
  readonly path: string;
  /** The document's version. An edit names the one that it was made against. */
  readonly version: number;
  readonly isDirty: boolean;
  readonly route?: ConnectedRoute;
}

/** Sets the entry at `index`, adds one if `index` is past the last, or deletes it if there is no `value`. */
export interface RuleChange {
  readonly list: ListName;
  readonly index: number;
  readonly value?: JsonObject;
}

export interface Preview {
  readonly sample: string;
  readonly report: Report;
  readonly nudge?: NudgePreview;
  /** Those of the entry that is being edited. */
  readonly problems: readonly Problem[];
}

export type ToPage =
  | { readonly type: "state"; readonly state: EditorState }
  | { readonly type: "preview"; readonly id: number; readonly preview: Preview }
  | { readonly type: "changed" }
  | { readonly type: "error"; readonly message: string };

export type FromPage =
  | { readonly type: "ready" | "save" | "connect" }
  | { readonly type: "openText"; readonly line?: number }
  | { readonly type: "preview"; readonly id: number; readonly sample: string; readonly change?: RuleChange }
  | { readonly type: "change"; readonly version: number; readonly change: RuleChange };
