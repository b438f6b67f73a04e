import type { JsonObject } from "../../messages";
import { itemsOf, valueAt } from "../drafts/values";
import { choice, lines, type Task, type TaskField } from "./task";

const condition = (entry: JsonObject, ...path: string[]): string[] =>
  itemsOf(valueAt(entry, "when", ...path));
const code = (items: readonly string[]): string => items.map((item) => `\`${item}\``).join(" or ") || "…";
const asks = (entry: JsonObject): boolean => entry.decision === "ask";

const GATE = { section: "nudges", kinds: ["gate"], start: { pattern: "gate" } } as const;

const OUTCOME: readonly TaskField[] = [
  {
    path: ["decision"],
    schema: choice("When Claude tries it", { "": "Stop it", ask: "Ask me first" }, "deny"),
  },
  {
    path: ["message"],
    schema: { type: "string", title: "Message", description: "Say why, or what to do instead." },
  },
];

export const stopCommand: Task = {
  ...GATE,
  title: "Stop a command",
  hint: "Never run `npm publish`, or ask first.",
  fields: [
    {
      path: ["when", "runs"],
      schema: lines(
        "Commands to stop",
        "npm publish",
        "One on each line. Copydesk looks for them, and never runs them.",
      ),
      ifEmpty: "Name the command to stop.",
    },
    {
      path: ["when", "with"],
      schema: lines(
        "Only with one of these arguments",
        "--force",
        "Optional. One on each line. * matches anything.",
      ),
    },
    ...OUTCOME,
  ],
  suits: (entry) => condition(entry, "runs").length > 0,
  name: (entry) => `${asks(entry) ? "ask" : "stop"} ${condition(entry, "runs")[0] ?? "command"}`,
  message(entry) {
    const [runs, args] = [condition(entry, "runs"), condition(entry, "with")];
    const command = args.length > 0 ? `${code(runs)} with ${code(args)}` : code(runs);
    return asks(entry) ? `This runs ${command}.` : `Do not run ${command}.`;
  },
};

export const protectFiles: Task = {
  ...GATE,
  title: "Protect files",
  hint: "Leave `.env` and `migrations/` alone.",
  fields: [
    {
      path: ["when", "writes"],
      schema: lines(
        "Files and folders to protect",
        ".env\nmigrations/\n*.lock",
        "One on each line, from the project's root. * matches any name. Edits and shell commands both count.",
      ),
      ifEmpty: "Name the files to protect.",
    },
    { path: ["when", "exists"], schema: { type: "boolean", title: "Allow new files there" } },
    ...OUTCOME,
  ],
  suits: (entry) => condition(entry, "writes").length > 0,
  name: (entry) => `protect ${condition(entry, "writes")[0] ?? "files"}`,
  message: (entry) =>
    `${asks(entry) ? "This changes" : "Do not change"} ${code(condition(entry, "writes"))}.`,
};

export const requireStep: Task = {
  ...GATE,
  title: "Require a step first",
  hint: "`npm test` must pass before `git commit`.",
  fields: [
    {
      path: ["when", "runs"],
      schema: lines("Before Claude runs", "git commit", "One command on each line."),
      ifEmpty: "Name the command that has to wait.",
    },
    {
      path: ["when", "not", "passed"],
      schema: lines(
        "This must have passed",
        "npm test",
        "Since the last change to the source. Claude runs it, and Copydesk does not. Of several lines, one is enough.",
      ),
      ifEmpty: "Name the command that must pass first.",
    },
    ...OUTCOME,
  ],
  suits: (entry) => condition(entry, "runs").length > 0 && condition(entry, "not", "passed").length > 0,
  name: (entry) => `check before ${condition(entry, "runs")[0] ?? "command"}`,
  message: (entry) =>
    `${code(condition(entry, "not", "passed"))} must pass before ${code(condition(entry, "runs"))}.`,
};
