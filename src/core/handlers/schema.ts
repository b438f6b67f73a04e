import * as z from "zod";

export const HANDLER_EVENTS = [
  "PreResponse",
  "PreResponseChunk",
  "PostResponse",
  "MessageDisplay",
  "UserInputChange",
  "pre_gateway_text_send",
] as const;
export type HandlerEvent = (typeof HANDLER_EVENTS)[number];

export const handlerSchema = z.object({
  type: z.enum(["command", "module"]).default("command"),
  command: z
    .string()
    .min(1)
    .optional()
    .meta({ description: "A shell line. It gets the event on standard input." }),
  path: z
    .string()
    .min(1)
    .optional()
    .meta({ description: "A JavaScript file whose default export gets the event." }),
  timeout: z.number().positive().max(600).default(10).meta({ description: "In seconds." }),
  max_bytes: z
    .int()
    .min(0)
    .optional()
    .meta({ description: "Past this, response_text is cut, and response_text_path has it all." }),
  onDeny: z
    .enum(["redraft", "block"])
    .default("redraft")
    .meta({ description: "Who gets the reason for a deny: the model or you." }),
  onError: z
    .enum(["allow", "block"])
    .default("allow")
    .meta({ description: "What happens to the text when the handler fails." }),
  debounce_ms: z
    .int()
    .min(0)
    .optional()
    .meta({ description: "For UserInputChange: how long typing must pause." }),
});

export interface Handler extends z.output<typeof handlerSchema> {
  readonly event: HandlerEvent;
}

/** The start of the command, without arguments that might hold a credential. */
export function handlerName({ event, type, command = "", path = "" }: Handler): string {
  const words =
    type === "module"
      ? [path]
      : command
          .split(/\s+/, 2)
          .filter((word, i) => /^[\w./~$-]+$/.test(word) && (i === 0 || /[./]/.test(word)));
  return [event, "handler", ...words].join(" ");
}
