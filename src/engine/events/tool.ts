import type { JsonObject } from "../json";

/** The syntax of a shell line. */
export type ShellDialect = "posix" | "powershell" | "cmd";

/** A change to one file: its whole new `content`, `edits` to what is there, or a notebook's `cell`. */
export interface FileChange {
  readonly path: string;
  readonly content?: string;
  /** If `isProse` is not known, it is as for the cell of that id in the file. */
  readonly cell?: { readonly source: string; readonly id?: string; readonly isProse?: boolean };
  readonly edits?: readonly {
    readonly find: string;
    readonly replace: string;
    readonly everywhere?: boolean;
  }[];
}

/** What a tool call does, in terms that hold for every agent. */
export type ToolAction =
  | { readonly kind: "shell"; readonly line: string; readonly dialect: ShellDialect }
  | ({ readonly kind: "write" } & FileChange)
  | { readonly kind: "read"; readonly path: string }
  | { readonly kind: "fetch"; readonly url: string }
  /** Prose for the user, or for the repository, as the description of a pull request is. A proposal is a plan or a question. */
  | {
      readonly kind: "message";
      readonly channel: "response" | "commit";
      readonly texts: readonly string[];
      readonly isProposal?: boolean;
    }
  | { readonly kind: "agent" }
  /** With `mayRunWork`, its result may be that of tests or a commit, as with a background task's or an MCP tool's. */
  | { readonly kind: "other"; readonly mayRunWork?: boolean };

/** What sort of thing a tool does. */
export type ToolKind = ToolAction["kind"];

/** One call of a tool. */
export type ToolCall = ToolAction & {
  readonly id?: string;
  /** The agent's own name for the tool, which a nudge's `tool` matches. */
  readonly name: string;
  /** Other names that match too, such as that of the usual shell tool for a call of another. */
  readonly aliases?: readonly string[];
  /** The shell line, path or URL, which a nudge's `matches` reads. */
  readonly subject: string;
  /** The agent's own arguments. They are passed on to users' commands, and the engine does not read them. */
  readonly input: JsonObject;
};
