import * as z from "zod";
import type { FromPage } from "../../protocol/rule-editor";

const change = z.object({
  list: z.enum(["rules", "nudges"]),
  index: z.int().min(0),
  value: z.record(z.string(), z.unknown()).optional(),
});

export const pageMessage: z.ZodType<FromPage> = z.discriminatedUnion("type", [
  z.object({ type: z.enum(["ready", "save", "connect"]) }),
  z.object({ type: z.literal("openText"), line: z.int().min(1).optional() }),
  z.object({ type: z.literal("preview"), id: z.int(), sample: z.string(), change: change.optional() }),
  z.object({ type: z.literal("change"), version: z.int(), change }),
]);
