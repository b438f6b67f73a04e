import type { JsonPath } from "../../config/entry";
import type { Problem } from "../../config/problem";
import type { Channel } from "../../engine/channels";
import type { JsonObject } from "../../engine/json";
import type { NudgePreview } from "../../engine/nudges/preview";
import type { Reach } from "../../engine/reach";
import type { Report } from "../../engine/review/report";
import type { Section } from "./view";

// Changing the rule file, and trying it out.

/** One change that the page asks for in the rule file. */
export type Change =
  /** Without a value, it removes. */
  | { readonly kind: "set"; readonly path: JsonPath; readonly value?: unknown }
  | { readonly kind: "append"; readonly path: JsonPath; readonly value: unknown }
  | { readonly kind: "swap"; readonly path: JsonPath; readonly other: JsonPath };

/** The tool calls that can be tried, beside the channel `file`. */
export const CALL_KINDS = ["command", "read", "tool"] as const;

/** Something that Claude or the user might write or do. */
export interface Sample {
  readonly kind: Channel | (typeof CALL_KINDS)[number];
  /** The text, the command or the tool's name. */
  readonly text: string;
  /** For `file` and `read`, from the project's root. */
  readonly path?: string;
  /** The commands that have passed earlier in the session. */
  readonly passed?: readonly string[];
  readonly branch?: string;
}

/** Asks what the rules would do, if the open form were saved. */
export interface PreviewRequest {
  readonly sample?: Sample;
  readonly changes: readonly Change[];
  readonly edited?: { readonly section: Section | "settings"; readonly id?: string };
}

/** What the rules do with a sample. */
export interface SampleResult {
  /** `unknown` if nothing objects, but a model or a script that was not run still might. */
  readonly decision: "allow" | "modify" | "ask" | "deny" | "unknown";
  /** The decision in words. */
  readonly outcome: string;
  readonly before: string;
  /** The text as it is delivered, or the reason why it is not. */
  readonly after: string;
  readonly findings: Report["findings"];
  /** The nudges that fire, with what each side is told. */
  readonly nudges: readonly (NudgePreview & { readonly id: string })[];
  /** What a preview cannot run or know, as sentences. */
  readonly caveats: readonly string[];
  /** What conditions ask about the session: the commands that may have passed, and the branch. */
  readonly asks: { readonly commands: readonly string[]; readonly branch: boolean };
}

/** Whether an example gets the result that it names. */
export interface ExampleGrade {
  readonly status: "passes" | "fails" | "not run";
  /** What it gets instead, or why it was not run. */
  readonly note?: string;
}

/** What is known of the entry in the open form. */
export interface EditedEntry {
  readonly sentence: string;
  /** The commands and modules that Copydesk would run for it. */
  readonly runs: readonly string[];
  readonly reach?: Reach;
  /** For a nudge: what each side gets when it fires. */
  readonly message?: NudgePreview;
  /** Why it does nothing about the sample. */
  readonly silence?: string;
  /** The example that the sample makes. */
  readonly example?: JsonObject;
  readonly grades: readonly ExampleGrade[];
}

/** The answer to a `PreviewRequest`. */
export interface Preview {
  /** Those of what is being edited, in the words of the form. */
  readonly problems: readonly Pick<Problem, "severity" | "message">[];
  readonly entry?: EditedEntry;
  readonly result?: SampleResult;
}

/** What a user's script did with a sample. */
export interface ScriptResult {
  readonly decision: "allow" | "modify" | "deny";
  readonly outcome: string;
  /** The new text, the reason or the note that it gave. */
  readonly text?: string;
  readonly stdout?: string;
  readonly stderr?: string;
}
