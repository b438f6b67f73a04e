import type { HandlerEvent } from "../../messages";
import { choice, type Task } from "./task";

const MOMENTS: Readonly<Record<HandlerEvent, string>> = {
  PreResponse: "On each reply, before I read it",
  PreResponseChunk: "On each piece of a reply as it streams",
  PostResponse: "After each reply",
  MessageDisplay: "On what the screen shows",
  UserInputChange: "While I type a prompt",
  pre_gateway_text_send: "On each chat message, before it is sent",
};

export const runScript: Task = {
  title: "Run my script",
  hint: "Check or change each reply with code of your own. This runs a program on your computer.",
  section: "hooks",
  start: { event: "PreResponse", type: "module" },
  fields: [
    { path: ["event"], schema: choice("When", MOMENTS) },
    {
      path: ["type"],
      schema: choice("What to run", { module: "A JavaScript module", "": "A shell command" }, "command"),
    },
    {
      path: ["path"],
      schema: {
        type: "string",
        title: "Module",
        description: "The path of a file whose default export gets the event.",
      },
      ifEmpty: "Create a script from the template, or write the path of your own.",
      isShown: ({ type }) => type === "module",
    },
    {
      path: ["command"],
      schema: {
        type: "string",
        title: "Command",
        description: "Copydesk runs it, with the event as JSON on standard input.",
      },
      ifEmpty: "Write the command to run.",
      isShown: ({ type }) => type !== "module",
    },
  ],
};
