import type { JsonObject, JsonSchema, Section } from "../../messages";

/** A field of a short form. */
export interface TaskField {
  /** Where its value is in the entry. */
  readonly path: readonly string[];
  readonly schema: JsonSchema;
  /** What the user is told if it is left empty. */
  readonly ifEmpty?: string;
  readonly isShown?: (entry: JsonObject) => boolean;
}

/** Something that a user wants, with the short form that makes an entry for it. */
export interface Task {
  readonly title: string;
  /** An example, for the list of tasks. */
  readonly hint: string;
  readonly section: Section;
  /** The checks or patterns that the form is for. By default, all. */
  readonly kinds?: readonly string[];
  readonly start: JsonObject;
  readonly fields: readonly TaskField[];
  /** Whether an entry of the right kind opens in this form. By default, it does. */
  readonly suits?: (entry: JsonObject) => boolean;
  /** The words for a name, and the message, unless the user writes them. */
  readonly name?: (entry: JsonObject) => string;
  readonly message?: (entry: JsonObject) => string;
  /** Something to know before saving. */
  readonly advice?: (entry: JsonObject) => string | undefined;
}

/** A choice among values, each with its label. The label of "" is that of leaving the key out, which means `fallback`. */
export function choice(
  title: string,
  labels: Readonly<Record<string, string>>,
  fallback?: string,
): JsonSchema {
  return {
    title,
    default: fallback,
    labels,
    enum: Object.keys(labels).filter(Boolean),
    isRequired: !("" in labels),
  };
}

/** One text or several, each on a line. */
export function lines(title: string, placeholder: string, description: string): JsonSchema {
  return { title, placeholder, description, anyOf: [{ type: "string" }, { type: "array" }] };
}
