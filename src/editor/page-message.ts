import * as z from "zod/mini";
import { CHANNELS } from "../engine/channels";
import { HANDLER_EVENTS } from "../engine/handlers/handler";
import { LAYERS } from "../runtime/protocol/places";
import { CALL_KINDS, type FromPage, SECTIONS } from "./messages";

const index = z.int().check(z.minimum(0));
const maybeText = z.optional(z.string());
const object = z.record(z.string(), z.unknown());
const path = z.array(z.union([z.string(), index])).check(z.minLength(1), z.maxLength(64));
const changes = z.array(
  z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("set"), path, value: z.optional(z.unknown()) }),
    z.object({ kind: z.literal("append"), path, value: object }),
    z.object({ kind: z.literal("swap"), path, other: path }),
  ]),
);
const sample = z.object({
  kind: z.enum([...CHANNELS, ...CALL_KINDS]),
  text: z.string(),
  path: maybeText,
  passed: z.optional(z.array(z.string())),
  branch: maybeText,
});
const request = z.object({
  sample: z.optional(sample),
  changes,
  edited: z.optional(z.object({ section: z.enum([...SECTIONS, "settings"]), id: maybeText })),
});

const pageMessage = z.discriminatedUnion("type", [
  z.object({
    type: z.enum(["ready", "save", "undo", "packs", "connect", "diagnose", "manageTrust", "cancelReplay"]),
  }),
  z.object({ type: z.literal("keep"), json: z.string() }),
  z.object({ type: z.literal("openText"), line: z.optional(z.int().check(z.minimum(1))), path: maybeText }),
  z.object({ type: z.literal("openLayer"), layer: z.enum(LAYERS) }),
  z.object({
    type: z.literal("openEntry"),
    sections: z.array(z.enum(SECTIONS)),
    id: z.string(),
    cwd: maybeText,
  }),
  z.object({ type: z.literal("trust"), hash: z.string() }),
  z.object({ type: z.literal("preview"), id: index, request }),
  z.object({ type: z.literal("runScript"), id: index, entry: object, text: z.string() }),
  z.object({ type: z.literal("createScript"), form: z.string(), event: z.enum(HANDLER_EVENTS) }),
  z.object({ type: z.literal("replay"), changes, days: z.optional(index), isForProject: z.boolean() }),
  z.object({ type: z.literal("change"), version: index, changes }),
]);

/** The page shows other people's text, so what it sends is not taken on trust. */
export function readPageMessage(message: unknown): FromPage {
  const { data } = pageMessage.safeParse(message);
  if (!data) throw new Error("The page sent a message that Copydesk does not know.");
  return data;
}
