import * as z from "zod";
import { CHECKS } from "../../engine/checks";
import type { ListName } from "../../engine/config";
import { HANDLER_EVENTS } from "../../engine/handlers/handler";
import { PACK_NAMES } from "../packs";
import { EVENT_DESCRIPTIONS, handlerSchema } from "./handler";
import { nudgeKeys, nudgeSchema, PATTERN_NAMES } from "./nudge";
import { commonRuleKeys, layerKeys, RULE_FILE_VERSION, ruleSchema, settingsSchema } from "./rule";

/** A JSON Schema, as zod writes it. */
export type JsonSchema = z.core.JSONSchema.JSONSchema;

function toJsonSchema(schema: z.ZodType): JsonSchema {
  const json = z.toJSONSchema(schema, { io: "input", target: "draft-7" });
  delete json.$schema;
  return json;
}

/** What the rule editor builds its forms from: a schema for each check, pattern and event. */
export interface FormSchemas extends Record<ListName | "hooks", Readonly<Record<string, JsonSchema>>> {
  readonly settings: JsonSchema;
}

export function formSchemas(): FormSchemas {
  const each = <T extends string>(
    names: readonly T[],
    of: (name: T) => z.ZodType,
  ): Record<string, JsonSchema> => Object.fromEntries(names.map((name) => [name, toJsonSchema(of(name))]));
  return {
    rules: Object.fromEntries(CHECKS.map((check) => [check.name, toJsonSchema(ruleSchema(check))])),
    nudges: each(PATTERN_NAMES, nudgeSchema),
    hooks: each(HANDLER_EVENTS, (event) => handlerSchema.meta({ description: EVENT_DESCRIPTIONS[event] })),
    settings: toJsonSchema(settingsSchema),
  };
}

/** The schema that gives completion in a text editor. */
export function ruleFileJsonSchema(): JsonSchema {
  const rule: JsonSchema = {
    ...toJsonSchema(commonRuleKeys.extend({ check: z.enum(CHECKS.map(({ name }) => name)).optional() })),
    // Only "id" is required: an entry may change one key of a rule from a pack or an earlier layer.
    allOf: CHECKS.map(({ name, options }) => ({
      if: { properties: { check: { const: name } }, required: ["check"] },
      then: toJsonSchema(z.object(options)),
    })),
  };
  const handlers = z.array(z.union([z.object({ hooks: z.array(handlerSchema) }), handlerSchema]));
  const file = toJsonSchema(
    settingsSchema.extend({
      version: z.literal(RULE_FILE_VERSION).optional(),
      ...layerKeys,
      nudges: z.array(nudgeKeys().extend({ pattern: z.enum(PATTERN_NAMES).optional() })).optional(),
      hooks: z.partialRecord(z.enum(HANDLER_EVENTS), z.union([handlers, handlerSchema])).optional(),
      use: z.array(z.enum(PACK_NAMES)).optional().meta({ description: "Packs of ready-made rules." }),
    }),
  );
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "Copydesk rules",
    allowComments: true,
    allowTrailingCommas: true,
    ...file,
    properties: { ...file.properties, rules: { type: "array", items: rule } },
  };
}
