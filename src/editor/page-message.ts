import * as z from "zod/mini";
import { CHANNELS } from "../engine/channels";
import { LAYERS } from "../runtime/protocol/places";
import { type FromPage, SECTIONS } from "./messages";

const index = z.int().check(z.minimum(0));
const path = z.array(z.union([z.string(), index])).check(z.minLength(1), z.maxLength(64));
const changes = z.array(
  z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("set"), path, value: z.optional(z.unknown()) }),
    z.object({ kind: z.literal("append"), path, value: z.record(z.string(), z.unknown()) }),
    z.object({ kind: z.literal("swap"), path, other: path }),
  ]),
);
const request = z.object({
  sample: z.string(),
  channel: z.enum(CHANNELS),
  changes,
  edited: z.optional(z.object({ section: z.enum([...SECTIONS, "settings"]), id: z.optional(z.string()) })),
});

const pageMessage = z.discriminatedUnion("type", [
  z.object({ type: z.enum(["ready", "save", "connect", "diagnose", "manageTrust", "cancelReplay"]) }),
  z.object({ type: z.literal("openText"), line: z.optional(z.int().check(z.minimum(1))) }),
  z.object({ type: z.literal("openLayer"), layer: z.enum(LAYERS) }),
  z.object({ type: z.literal("trust"), hash: z.string() }),
  z.object({ type: z.literal("preview"), id: index, request }),
  z.object({ type: z.literal("replay"), changes, days: z.optional(index) }),
  z.object({
    type: z.literal("change"),
    id: z.string(),
    version: index,
    changes,
    saves: z.optional(z.boolean()),
  }),
]);

/** The page shows other people's text, so what it sends is not taken on trust. */
export function readPageMessage(message: unknown): FromPage {
  const { data } = pageMessage.safeParse(message);
  if (!data) throw new Error("The page sent a message that Copydesk does not know.");
  return data;
}
