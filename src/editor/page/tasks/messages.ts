import { asText } from "../drafts/values";
import { choice, type Task, type TaskField } from "./task";

function fields(title: string, placeholder: string, moments: Readonly<Record<string, string>>): TaskField[] {
  return [
    {
      path: ["message"],
      schema: { type: "string", title, placeholder, isLong: true },
      ifEmpty: "Write the message.",
    },
    {
      path: ["event"],
      schema: choice(
        "When",
        { "": "With each prompt", SessionStart: "When a session starts", ...moments },
        "UserPromptSubmit",
      ),
    },
    {
      path: ["when", "asked"],
      schema: {
        type: "string",
        title: "Only if my prompt mentions",
        placeholder: "deploy|release",
        description: "Optional. A regular expression, in any letter case: put | between words.",
      },
      isShown: ({ event }) => event !== "SessionStart",
    },
    {
      path: ["throttle", "oncePer"],
      schema: choice("How often", { "": "Every time", session: "Once a session", day: "Once a day" }),
    },
  ];
}

export const remindMe: Task = {
  title: "Remind me",
  hint: "Show me a note at the right moment.",
  section: "nudges",
  kinds: ["relay"],
  start: { pattern: "relay" },
  fields: fields("Reminder", "Back up the database first.", { Stop: "When Claude has finished a turn" }),
  suits: ({ message }) => message !== undefined,
  name: ({ message }) => `remind ${asText(message)}`,
};

export const tellClaude: Task = {
  title: "Tell Claude",
  hint: "Give Claude an instruction that you do not want to repeat.",
  section: "nudges",
  kinds: ["directive"],
  start: { pattern: "directive" },
  fields: fields("Instruction", "Answer in three sentences or fewer.", {}),
  name: ({ message }) => `tell ${asText(message)}`,
};
