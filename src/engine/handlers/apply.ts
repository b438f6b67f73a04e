import * as z from "zod";
import { callHandler } from "../../agents/hook-json/handlers";
import { type Handler, type HandlerEvent, handlerName } from "../../config/schema/handler";
import type { Ports } from "../ports";
import { amend, failureOf, type Finding, type Verdict } from "../review/verdict";

/** What a handler wants done with a text. */
interface Wish {
  readonly text?: string;
  readonly denial?: string;
}

const decision = z
  .object({
    hookSpecificOutput: z
      .object({
        permissionDecision: z.enum(["allow", "deny", "modify"]).optional(),
        permissionDecisionReason: z.string().optional(),
        modifiedResponse: z.string().optional(),
      })
      .refine(
        ({ permissionDecision, modifiedResponse }) =>
          permissionDecision !== "modify" || modifiedResponse !== undefined,
      )
      .default({}),
  })
  .transform(
    ({
      hookSpecificOutput: { permissionDecision, permissionDecisionReason = "", modifiedResponse },
    }): Wish => {
      if (permissionDecision === "deny") return { denial: permissionDecisionReason };
      return permissionDecision === "modify" ? { text: modifiedResponse } : {};
    },
  );

const display = z
  .object({ hookSpecificOutput: z.object({ displayContent: z.string().optional() }).default({}) })
  .transform(({ hookSpecificOutput }): Wish => ({ text: hookSpecificOutput.displayContent }));

const outbound = z
  .object({ action: z.enum(["allow", "rewrite", "block"]).optional(), text: z.string().nullish() })
  .refine(({ action, text }) => action !== "rewrite" || typeof text === "string")
  .transform(({ action, text }): Wish =>
    action === "block" ? { denial: text ?? "" } : action === "rewrite" ? { text: text ?? "" } : {},
  );

/** For each event that carries a text: the payload's keys for it, and how to read an answer. */
const EVENTS = {
  PreResponse: { keys: ["response_text"], wish: decision },
  PreResponseChunk: { keys: ["delta"], wish: decision },
  MessageDisplay: { keys: ["delta", "message"], wish: display },
  pre_gateway_text_send: { keys: ["text"], wish: outbound },
} satisfies Partial<Record<HandlerEvent, unknown>>;

export type TextEvent = keyof typeof EVENTS;

/** Runs an event's handlers in order, each on the text as the one before left it, until one denies. */
export async function applyHandlers(
  event: TextEvent,
  handlers: readonly Handler[],
  start: Verdict,
  payload: object,
  ports: Ports,
): Promise<Verdict> {
  const { keys, wish } = EVENTS[event];
  let verdict = start;
  for (const handler of handlers.filter((each) => each.event === event)) {
    if (verdict.decision === "deny") break;
    const { text } = verdict;
    const result = await callHandler(
      handler,
      { ...payload, ...Object.fromEntries(keys.map((key) => [key, text])) },
      wish,
      ports,
    );
    const found = (action: Finding["action"], message: string, reason?: string): Finding => ({
      rule: handlerName(handler),
      start: 0,
      end: 0,
      action,
      message,
      reason,
      isHandler: true,
    });
    if ("failure" in result) {
      verdict = amend(verdict, {
        ...failureOf({ id: handlerName(handler), onError: handler.onError }, result.failure),
        isHandler: true,
      });
      continue;
    }
    const answer = "refusal" in result ? { denial: result.refusal } : result.answer;
    if (answer.denial !== undefined) {
      // Only a whole reply can be drafted again.
      verdict = amend(
        verdict,
        found(event === "PreResponse" ? handler.onDeny : "block", "It denied the text.", answer.denial),
      );
    } else if (answer.text !== undefined) {
      if (answer.text !== text) verdict = amend(verdict, found("fix", "It changed the text."), answer.text);
      if (event === "pre_gateway_text_send") break;
    }
  }
  return verdict;
}
