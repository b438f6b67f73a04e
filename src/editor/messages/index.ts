import type { JsonPath } from "../../config/entry";
import type { Problem } from "../../config/problem";
import type { FormSchemas, JsonSchema } from "../../config/schema/json-schema";
import type { Channel } from "../../engine/channels";
import type { HandlerEvent } from "../../engine/handlers/handler";
import type { JsonObject } from "../../engine/json";
import type { Reach } from "../../engine/reach";
import type {
  Counts,
  NudgeResult,
  ReplayReport,
  RuleResult,
  Sample as ReplaySample,
} from "../../engine/replay/report";
import type { AuditEntry, AuditFinding } from "../../engine/review/audit-entry";
import type { Layer } from "../../runtime/protocol/places";
import type { TrustRequest } from "../../runtime/rules/trust-request";
import type { Change, Preview, PreviewRequest, ScriptResult } from "./preview";
import type { Activity, DocumentState, ExampleScores, PackGuide, Section } from "./view";

// The messages between the rule editor's page and the extension.

export { isJsonObject } from "../../engine/json";
export { describeEntryCounts, describeOutcomes } from "../../engine/replay/wording";
export * from "./preview";
export * from "./view";
export type { AuditEntry, AuditFinding, Channel, Counts, FormSchemas, HandlerEvent, JsonObject, JsonPath };
export type {
  JsonSchema,
  Layer,
  NudgeResult,
  Problem,
  Reach,
  ReplayReport,
  ReplaySample,
  RuleResult,
  TrustRequest,
};

export const TABS = ["rules", "packs", "replay", "activity", "settings"] as const;
/** A tab of the page. */
export type Tab = (typeof TABS)[number];

/** What a command wants shown. */
export interface Destination {
  readonly tab: Tab;
  readonly newRule?: { readonly value: JsonObject; readonly sample: string };
  readonly entry?: { readonly section: Section; readonly id: string };
}

/** `FormSchemas` and a `RuleFileView` go as JSON, which the extension host passes on far more quickly than objects. */
export type ToPage =
  /** `kept` is what the page last asked to have kept. */
  | { readonly type: "start"; readonly schemas: string; readonly kept?: string }
  | { readonly type: "state"; readonly view: string; readonly document: DocumentState }
  | { readonly type: "examples"; readonly scores: ExampleScores }
  | { readonly type: "activity"; readonly activity: Activity }
  | { readonly type: "packs"; readonly packs: readonly PackGuide[] }
  | { readonly type: "preview"; readonly id: number; readonly preview?: Preview }
  | { readonly type: "scriptRan"; readonly id: number; readonly result?: ScriptResult }
  | { readonly type: "scriptCreated"; readonly form: string; readonly path: string }
  /** Answers each "change", after the new state. It has the document's version if the change was made. */
  | { readonly type: "changed"; readonly version?: number }
  | { readonly type: "replaying"; readonly share: number }
  | { readonly type: "replayed"; readonly report?: ReplayReport }
  | { readonly type: "show"; readonly destination: Destination }
  | { readonly type: "error"; readonly message: string };

/** A message from the page to the extension. */
export type FromPage =
  | { readonly type: "ready" | "save" | "undo" | "cancelReplay" }
  | { readonly type: "packs" | "connect" | "diagnose" | "manageTrust" }
  /** The open forms, as JSON, to be given back after a close or a reload. */
  | { readonly type: "keep"; readonly json: string }
  /** The open file by default. */
  | { readonly type: "openText"; readonly line?: number; readonly path?: string }
  | { readonly type: "openLayer"; readonly layer: Layer }
  /** Opens the entry where it can be changed, among the rule files of `cwd` if that is given. */
  | {
      readonly type: "openEntry";
      readonly sections: readonly Section[];
      readonly id: string;
      readonly cwd?: string;
    }
  | { readonly type: "trust"; readonly hash: string }
  | { readonly type: "preview"; readonly id: number; readonly request: PreviewRequest }
  /** Runs a handler, the command of a nudge, or a judge. */
  | { readonly type: "runScript"; readonly id: number; readonly entry: JsonObject; readonly text: string }
  | { readonly type: "createScript"; readonly form: string; readonly event: HandlerEvent }
  | {
      readonly type: "replay";
      readonly changes: readonly Change[];
      readonly days?: number;
      readonly isForProject: boolean;
    }
  /** Edits the document and saves it. */
  | { readonly type: "change"; readonly version: number; readonly changes: readonly Change[] };
