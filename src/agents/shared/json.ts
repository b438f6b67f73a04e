import { isJsonObject, type JsonObject, stringOrUndefined } from "../../engine/json";

// Transcripts have no schema, and change between releases. A value of another shape reads as empty.

export function objectIn(value: unknown): JsonObject {
  return isJsonObject(value) ? value : {};
}

export function objectsIn(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.filter(isJsonObject) : [];
}

/** A text, or the texts of a list of parts. */
export function textIn(value: unknown, separator = "\n"): string {
  const parts: unknown[] = [value].flat();
  return parts.flatMap((part) => stringOrUndefined(objectIn(part).text ?? part) ?? []).join(separator);
}
