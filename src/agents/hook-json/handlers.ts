import type * as z from "zod";
import { type Handler, handlerName } from "../../config/schema/handler";
import { messageOf } from "../../engine/limits";
import { type Ports, Postponed } from "../../engine/ports";

export type HandlerResult<Answer> =
  { readonly answer: Answer } | { readonly refusal: string } | { readonly failure: string };

/** Only for these does exit code 2 mean "deny". */
const CAN_REFUSE = ["PreResponse", "PreResponseChunk"];

/** Runs one handler and reads its answer. No output is the answer `{}`. */
export async function callHandler<Answer>(
  handler: Handler,
  payload: object,
  schema: z.ZodType<Answer>,
  ports: Ports,
): Promise<HandlerResult<Answer>> {
  const result = await attempt(handler, payload, schema, ports);
  ports.trace?.(
    `${handlerName(handler)}: ${"failure" in result ? `failed: ${result.failure}` : "refusal" in result ? "exited with 2, which denies" : `answered ${summary(result.answer)}`}`,
  );
  return result;
}

async function attempt<Answer>(
  handler: Handler,
  payload: object,
  schema: z.ZodType<Answer>,
  ports: Ports,
): Promise<HandlerResult<Answer>> {
  let outcome;
  try {
    outcome = await ports.runHandler(handler, { hook_event_name: handler.event, ...payload });
  } catch (error) {
    if (error instanceof Postponed) throw error;
    return { failure: messageOf(error) };
  }
  const { exitCode, stdout, stderr } = outcome;
  if (exitCode === 2 && CAN_REFUSE.includes(handler.event)) return { refusal: stderr.trim() };
  // Its output is not quoted, since it may hold the text or the environment.
  if (exitCode !== 0)
    return { failure: exitCode === 127 ? "its command was not found" : `it exited with code ${exitCode}` };
  try {
    return { answer: schema.parse(JSON.parse(stdout.trim() || "{}") ?? {}) };
  } catch {
    return { failure: `it did not print the JSON of a ${handler.event} answer` };
  }
}

/** An answer's decision and the keys that it sets, without any text. */
function summary(answer: unknown): string {
  return JSON.stringify(answer, (key, value: unknown) =>
    typeof value === "string" && !/Decision$|^action$/.test(key) ? "…" : value,
  );
}
