import type { JsonSchema } from "../../messages";

/**
 * What every field of a form is given. Beside JSON Schema's own keys, `schema` may have `labels` for the values of an
 * `enum`, a `placeholder`, `isLong`, `isRequired`, `columns`, `whenUnset` and `whenEmpty`.
 */
export interface FieldProps {
  readonly schema: JsonSchema;
  /** As it is in the file, so it may be of any type, or else as it was typed. */
  readonly value: unknown;
  /** Undefined removes the key. */
  readonly onInput: (value: unknown) => void;
}

export function labelOf({ labels = {} }: JsonSchema, choice: string): string | undefined {
  return new Map(Object.entries(labels as Record<string, string>)).get(choice);
}
