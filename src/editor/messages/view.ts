import type { ClaudeRoute } from "../../agents/claude/capabilities";
import type { JsonPath } from "../../config/entry";
import type { Problem } from "../../config/problem";
import type { JsonObject } from "../../engine/json";
import type { Reach } from "../../engine/reach";
import type { AuditEntry } from "../../engine/review/audit-entry";
import type { Layer } from "../../runtime/protocol/places";
import type { TrustRequest } from "../../runtime/rules/trust-request";

// What the page is told of the open rule file.

export const SECTIONS = ["rules", "nudges", "hooks"] as const;
/** A part of a rule file that holds entries. */
export type Section = (typeof SECTIONS)[number];

/** Names a rule, a nudge or a handler. */
export interface EntryName {
  readonly section: Section;
  readonly id: string;
}

/** What each layer says of one thing. The later has the last word on a key. */
export interface Layered {
  readonly beneath?: JsonObject;
  /** From the open file. */
  readonly own?: JsonObject;
  readonly above?: JsonObject;
  /** `beneath` merged with `own`, if there are both. */
  readonly merged?: JsonObject;
  /** The layers that speak of it, such as "the user file" or "pack secrets". */
  readonly origins: readonly string[];
}

/** A rule, a nudge, or a handler with its `event`. */
export interface ListedEntry extends Layered, EntryName {
  /** Where it is in the open file. */
  readonly path?: JsonPath;
  readonly problems: readonly Problem[];
  readonly reach: Reach;
  /** What it does, with code in backticks. */
  readonly sentence: string;
  readonly isOn: boolean;
  readonly runsCommand: boolean;
  /** The layer that has locked it. */
  readonly lockedIn?: string;
  /** The open file can change it. */
  readonly isEditable: boolean;
  /** Set if the instruction that it was made from has changed since. */
  readonly changedInstruction?: { readonly message: string; readonly path: string; readonly line: number };
}

/** What the page shows of a rule file and of the files that are merged with it. */
export interface RuleFileView {
  readonly parses: boolean;
  /** Claude Code reads it, as a layer or because a layer extends it. */
  readonly isRead: boolean;
  readonly layer?: Layer;
  readonly layers: readonly { readonly layer: Layer; readonly path: string; readonly exists: boolean }[];
  /** The open file's own come first. */
  readonly entries: readonly ListedEntry[];
  readonly use: readonly unknown[];
  /** For each pack that other layers use, their names. */
  readonly packsUsedBy: Readonly<Record<string, readonly string[]>>;
  readonly settings: Layered;
  /** Those that belong to no entry. */
  readonly problems: readonly Problem[];
  readonly route?: ClaudeRoute;
  /** Why a route that is installed does not work. */
  readonly obstacle?: string;
  readonly waiting?: TrustRequest;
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

/** A pack, as the Packs tab shows it whether it is on or off. */
export interface PackGuide {
  readonly name: string;
  readonly description: string;
  readonly entries: readonly (EntryName & { readonly sentence: string })[];
  /** What the pack really does to a sample. `after` is the fixed text, or else the reason why it is stopped. */
  readonly sample: { readonly before: string; readonly outcome: string; readonly after: string };
}

/** What the rules have done lately. */
export interface Activity {
  /** Newest first. */
  readonly entries: readonly AuditEntry[];
  readonly lastFired: readonly (EntryName & { readonly time: string })[];
}

/** How each rule and gate did on its own examples. */
export type ExampleScores = readonly (EntryName & { readonly passed: number; readonly total: number })[];
