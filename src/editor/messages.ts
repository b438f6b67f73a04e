import type { ClaudeRoute } from "../agents/claude/capabilities";
import type { JsonPath } from "../config/entry";
import type { Problem } from "../config/problem";
import type { FormSchemas, JsonSchema } from "../config/schema/json-schema";
import type { Channel } from "../engine/channels";
import type { JsonObject } from "../engine/json";
import type { NudgePreview } from "../engine/nudges/preview";
import type { Reach } from "../engine/reach";
import type { Counts, ReplayReport, RuleResult, Sample } from "../engine/replay/report";
import type { AuditEntry, AuditFinding } from "../engine/review/audit-entry";
import type { Example, Grade } from "../engine/review/examples";
import type { Report } from "../engine/review/report";
import type { Layer } from "../runtime/protocol/places";

// The messages between the rule editor's page and the extension.

export type { AuditEntry, AuditFinding, Channel, Counts, Example, FormSchemas, Grade, JsonObject, JsonPath };
export type { JsonSchema, Layer, Problem, Reach, ReplayReport, Report, RuleResult, Sample };

export const SECTIONS = ["rules", "nudges", "hooks"] as const;
/** A tab that edits a part of the rule file. */
export type Section = (typeof SECTIONS)[number];

export const TABS = ["rules", "packs", "nudges", "hooks", "settings", "replay", "activity"] as const;
/** Any tab of the page. */
export type Tab = (typeof TABS)[number];

/** What each layer says of one thing. The later has the last word on a key. */
export interface Layered {
  readonly beneath?: JsonObject;
  /** From the open file. */
  readonly own?: JsonObject;
  readonly above?: JsonObject;
  /** The layers that speak of it, such as "user" or "pack secrets". */
  readonly origins: readonly string[];
}

/** A rule, a nudge, or a handler with its `event`. */
export interface ListedEntry extends Layered {
  readonly id: string;
  /** Where it is in the open file. */
  readonly path?: JsonPath;
  readonly problems: readonly Problem[];
  readonly reach: Reach;
}

/** A pack, as the Packs tab shows it. */
export interface ListedPack {
  readonly name: string;
  readonly description: string;
  /** The other layers that use it. */
  readonly usedBy: readonly string[];
}

/** A project that waits for the user's trust. */
export interface WaitingProject {
  readonly root: string;
  /** Of exactly what is listed. Trust is given only if it still holds. */
  readonly hash: string;
  readonly parts: readonly { readonly label: string; readonly runs?: string }[];
}

/** What the page shows of a rule file and of the files that are merged with it. */
export interface RuleFileView {
  readonly parses: boolean;
  /** Absent for a file that Claude Code does not read. */
  readonly layer?: Layer;
  readonly layers: readonly { readonly layer: Layer; readonly path: string; readonly exists: boolean }[];
  readonly lists: Readonly<Record<Section, readonly ListedEntry[]>>;
  readonly use: readonly unknown[];
  readonly packs: readonly ListedPack[];
  readonly settings: Layered;
  /** Those that belong to no entry. */
  readonly problems: readonly Problem[];
  readonly route?: ClaudeRoute;
  /** Why a route that is installed does not work. */
  readonly obstacle?: string;
  readonly waiting?: WaitingProject;
}

/** What only VS Code knows of the open rule file. */
export interface DocumentState {
  readonly path: string;
  /** The document's version. An edit names the one that it was made against. */
  readonly version: number;
  readonly isDirty: boolean;
  /** VS Code's Restricted Mode. */
  readonly isRestricted: boolean;
}

/** All that the page is drawn from. */
export type EditorState = RuleFileView & DocumentState;

/** One change that the page asks for in the rule file. */
export type Change =
  /** Without a value, it removes. */
  | { readonly kind: "set"; readonly path: JsonPath; readonly value?: unknown }
  | { readonly kind: "append"; readonly path: JsonPath; readonly value: unknown }
  | { readonly kind: "swap"; readonly path: JsonPath; readonly other: JsonPath };

/** A sample text to review. */
export interface PreviewRequest {
  readonly sample: string;
  readonly channel: Channel;
  /** What the open form would do to the file. */
  readonly changes: readonly Change[];
  readonly edited?: { readonly section: Section | "settings"; readonly id?: string };
}

/** The result of reviewing a sample. */
export interface Preview {
  readonly sample: string;
  readonly report: Report;
  /** Those of what is being edited. */
  readonly problems: readonly Problem[];
  readonly nudge?: NudgePreview;
  /** For the rule that is being edited: its reach, the example that the sample makes, and its examples' grades. */
  readonly rule?: { readonly reach: Reach; readonly example?: Example; readonly grades: readonly Grade[] };
}

/** What the rules have done lately. */
export interface Activity {
  /** Newest first. */
  readonly entries: readonly AuditEntry[];
  readonly lastFired: readonly {
    readonly list: Section;
    readonly id: string;
    readonly lastFired: string | null;
  }[];
}

/** How each rule did on its own examples. */
export type ExampleScores = readonly {
  readonly id: string;
  readonly passed: number;
  readonly total: number;
}[];

/** What a command wants shown. */
export interface Destination {
  readonly tab: Tab;
  readonly newRule?: { readonly value: JsonObject; readonly sample: string };
}

/** `FormSchemas` and a `RuleFileView` go as JSON, which the extension host passes on far more quickly than objects. */
export type ToPage =
  | { readonly type: "schemas"; readonly json: string }
  | { readonly type: "state"; readonly view: string; readonly document: DocumentState }
  | { readonly type: "examples"; readonly scores: ExampleScores }
  | { readonly type: "activity"; readonly activity: Activity }
  | { readonly type: "preview"; readonly id: number; readonly preview?: Preview }
  | { readonly type: "changed"; readonly id: string }
  | { readonly type: "replaying"; readonly share: number }
  | { readonly type: "replayed"; readonly report?: ReplayReport }
  | { readonly type: "show"; readonly destination: Destination }
  | { readonly type: "error"; readonly message: string };

/** A message from the page to the extension. */
export type FromPage =
  | { readonly type: "ready" | "save" | "connect" | "diagnose" | "manageTrust" | "cancelReplay" }
  | { readonly type: "openText"; readonly line?: number }
  | { readonly type: "openLayer"; readonly layer: Layer }
  | { readonly type: "trust"; readonly hash: string }
  | { readonly type: "preview"; readonly id: number; readonly request: PreviewRequest }
  | { readonly type: "replay"; readonly changes: readonly Change[]; readonly days?: number }
  | {
      readonly type: "change";
      /** Comes back in "changed". */
      readonly id: string;
      readonly version: number;
      readonly changes: readonly Change[];
      readonly saves?: boolean;
    };
