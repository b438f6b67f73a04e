import * as z from "zod";
import type { HandlerEvent } from "../../engine/handlers/handler";
import { provenanceKeys } from "./entry";

export const EVENT_DESCRIPTIONS: Readonly<Record<HandlerEvent, string>> = {
  PreResponse: "Allows, changes or denies a whole reply, before anyone reads it.",
  PreResponseChunk: "Allows, changes or denies each piece of a reply as it streams.",
  PostResponse: "Is told each reply as it was delivered.",
  MessageDisplay: "Changes what the screen shows, and not the transcript.",
  UserInputChange: "Annotates the prompt, or suggests another, while you type.",
  pre_gateway_text_send: "Allows, rewrites or blocks an outbound chat message.",
};

export const handlerSchema = z.object({
  type: z.enum(["command", "module"]).default("command").meta({ title: "Type" }),
  command: z
    .string()
    .min(1)
    .optional()
    .meta({ title: "Command", description: "A shell line. It gets the event on standard input." }),
  path: z.string().min(1).optional().meta({
    title: "Module",
    description: "For the type module: a JavaScript file whose default export gets the event.",
  }),
  timeout: z.number().positive().max(600).default(10).meta({ title: "Timeout", description: "In seconds." }),
  max_bytes: z.int().min(0).optional().meta({
    title: "Most bytes",
    advanced: true,
    description: "Past this, the reply is cut, and the handler gets the path of a file with all of it.",
  }),
  onDeny: z.enum(["redraft", "block"]).default("redraft").meta({
    title: "On a deny",
    advanced: true,
    description: "Who gets the reason for a deny: the model or you.",
  }),
  onError: z.enum(["allow", "block"]).default("allow").meta({
    title: "If it fails",
    advanced: true,
    description: "What happens to the text when the handler fails.",
  }),
  debounce_ms: z.int().min(0).optional().meta({
    title: "Pause",
    advanced: true,
    description: "For UserInputChange: how long typing must pause, in milliseconds.",
  }),
  enabled: z.boolean().optional().meta({ title: "Enabled", default: true }),
  source: provenanceKeys.source,
  sourceHash: provenanceKeys.sourceHash,
});
