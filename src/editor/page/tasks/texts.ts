import { type Channel, isJsonObject } from "../../messages";
import { asText, itemsOf } from "../drafts/values";
import { choice, type Task, type TaskField } from "./task";

const PLACES: Readonly<Record<Channel, string>> = {
  response: "Replies",
  commit: "Commit messages",
  file: "Documents",
  outbound: "Chat messages",
  prompt: "My prompts",
  "tool-output": "The output of tools",
  display: "Replies, on screen only",
};

function places(...channels: Channel[]): TaskField {
  const schema = { title: "Where", type: "array", items: { enum: channels }, labels: PLACES } as const;
  return { path: ["on"], schema: { ...schema, default: ["response", "outbound"] } };
}

export const words: Task = {
  title: "Replace or ban words",
  hint: 'Write "use" for "utilize". Never say "seamless".',
  section: "rules",
  kinds: ["words"],
  start: { check: "words" },
  fields: [
    {
      path: ["words"],
      schema: {
        title: "Words",
        anyOf: [
          {
            type: "object",
            title: "Replace them",
            description: "An empty replacement deletes the word. Code is left alone.",
          },
          {
            type: "array",
            title: "Ban them",
            description: "Claude has to write a text again if it holds one of these.",
          },
        ],
      },
      ifEmpty: "Write at least one word.",
    },
    places("response", "commit", "file", "outbound"),
    {
      path: ["action"],
      schema: choice("When one is found", {
        "": "Correct the text",
        redraft: "Have Claude write it again",
        warn: "Only warn me",
        block: "Withhold the text",
      }),
    },
  ],
  name: (entry) =>
    isJsonObject(entry.words)
      ? `replace ${Object.keys(entry.words)[0] ?? "words"}`
      : `ban ${itemsOf(entry.words)[0] ?? "words"}`,
};

export const hideSecrets: Task = {
  title: "Hide secrets",
  hint: "Mask keys, passwords or personal data.",
  section: "rules",
  kinds: ["secrets", "pii"],
  start: { check: "secrets", on: ["response", "outbound", "prompt", "tool-output"] },
  fields: [
    {
      path: ["check"],
      schema: choice("Hide", {
        secrets: "API keys, tokens and passwords",
        pii: "Email addresses, phone and account numbers",
      }),
    },
    places("response", "prompt", "tool-output", "commit", "outbound"),
    { path: ["replace"], schema: { type: "string", title: "Replace with", default: "[REDACTED]" } },
  ],
  name: ({ check }) => (check === "pii" ? "hide personal data" : "hide secrets"),
};

export const askModel: Task = {
  title: "Ask a model",
  hint: "Does the reply blame the user? This costs a model call each time.",
  section: "rules",
  kinds: ["judge"],
  start: { check: "judge" },
  fields: [
    {
      path: ["question"],
      schema: {
        type: "string",
        title: "Question",
        isLong: true,
        placeholder: "Does the reply blame the user?",
        description: "Put it so that yes means the text breaks the rule.",
      },
      ifEmpty: "Write the question for the model.",
    },
    {
      path: ["action"],
      schema: choice(
        "If the answer is yes",
        { "": "Have Claude write it again", warn: "Only warn me", block: "Withhold the text" },
        "redraft",
      ),
    },
    places("response", "commit", "file", "outbound"),
  ],
  name: ({ question }) => asText(question ?? "question"),
  advice: () => "Each text costs one more model call, and a reply is held back until the model has answered.",
};
