import type { JsonSchema } from "../../messages";

/** What every field of a form is given. */
export interface FieldProps {
  readonly schema: JsonSchema;
  /** As it is in the file, so it may be of any type. */
  readonly value: unknown;
  readonly isRequired?: boolean;
  /** Undefined removes the key. */
  readonly onInput: (value: unknown) => void;
}

export function asText(value: unknown): string {
  return typeof value === "string" ? value : value === undefined ? "" : JSON.stringify(value);
}
