import * as z from "zod/mini";
import type { Piece } from "../../engine/events/event";
import { isJsonObject, type JsonObject, stringOrUndefined } from "../../engine/json";
import { once } from "../../engine/once";
import type { Request } from "../../runtime/protocol/messages";
import type { Exchange } from "../adapter";

// `copydesk hook` decodes an event before it loads the engine, so this uses zod's small build.

/** Decodes the payloads of one event. */
export type Decoder = (payload: JsonObject) => Exchange;

/** The input of `copydesk hook`, if it names an event. */
export function eventNameOf(payload: unknown): string | undefined {
  return isJsonObject(payload) ? stringOrUndefined(payload.hook_event_name) : undefined;
}

/** A decoder for payloads of the given keys. Other keys pass through to users' programs. */
export function decoder<Shape extends z.core.$ZodShape>(
  shape: () => Shape,
  decode: (payload: z.output<z.ZodMiniObject<Shape, z.core.$loose>>) => Exchange,
): Decoder {
  const schema = once(() => z.looseObject(shape()));
  return (given) => {
    const parsed = schema().safeParse(given);
    return parsed.success
      ? { payload: parsed.data, ...decode(parsed.data) }
      : ignored(z.prettifyError(parsed.error));
  };
}

/** Picks the decoder by the event's name. */
export function decodeHookRequest(
  { endpoint, body }: Request,
  decoders: Readonly<Record<string, Decoder>>,
): Exchange | undefined {
  const name = eventNameOf(body) ?? "";
  return endpoint === "hook" && Object.hasOwn(decoders, name)
    ? decoders[name]?.(body as JsonObject)
    : undefined;
}

export function ignored(problem: string): Exchange {
  return { events: [], problem, encode: () => ({}) };
}

/** The keys of an event that carries one piece of a message. */
export function pieceKeys(): {
  message_id: z.ZodMiniOptional<z.ZodMiniString>;
  index: z.ZodMiniDefault<z.ZodMiniNumberFormat>;
  final: z.ZodMiniDefault<z.ZodMiniBoolean>;
} {
  return {
    message_id: z.optional(z.string()),
    index: z._default(z.int().check(z.minimum(0)), 0),
    final: z._default(z.boolean(), true),
  };
}

export function pieceOf({
  message_id,
  index,
  final,
}: {
  message_id?: string;
  index: number;
  final: boolean;
}): Piece | undefined {
  return message_id === undefined ? undefined : { messageId: message_id, index, isFinal: final };
}
