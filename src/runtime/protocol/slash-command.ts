import type { ListName } from "../../engine/config";
import type { JsonObject } from "../../engine/json";
import type { ChangedText } from "../../engine/review/changes";

// What a route and a host say to each other about `/copydesk`. The host words every answer.

/** One request for the user's command. The last two carry out what the user has said yes to. */
export type SlashCommand =
  | { readonly name: "status" | "pause" | "resume" | "trust" }
  | { readonly name: "why"; readonly reply?: LastReply }
  | { readonly name: "add"; readonly words: string }
  | { readonly name: "give-trust"; readonly hash: string }
  | { readonly name: "save-rule"; readonly proposal: NewEntries; readonly layer: "user" | "project" };

/** The packs and entries that the user was shown, as they go into a rule file. */
interface NewEntries extends Readonly<Record<ListName, readonly JsonObject[]>> {
  readonly use: readonly string[];
}

/** What a route knows of the main agent's latest turn. */
export interface LastReply {
  readonly changes: readonly ChangedText[];
  /** The original of a text that was shown with fixes, and then interrupted before its review as a whole. */
  readonly interrupted?: string;
}

/** Lines for the user, and what to ask once they are on screen. */
export interface SlashAnswer {
  readonly lines: readonly string[];
  readonly question?: Question;
}

/** Any answer but one of the choices changes nothing. */
export interface Question {
  readonly text: string;
  readonly choices: readonly { readonly label: string; readonly command: SlashCommand }[];
  /** What to say then. */
  readonly declined: string;
}
