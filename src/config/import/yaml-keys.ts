import { parseDocument } from "yaml";
import type * as z from "zod";
import { Unconvertible } from "./conversion";

/** Every value is read as text: a token such as `no` or `1.10` is no boolean and no number. */
export function readYaml<T>(text: string, schema: z.ZodType<T>, firstLine = 1): T {
  const document = parseDocument(text, { schema: "failsafe", uniqueKeys: false });
  const [fault] = document.errors;
  if (fault) {
    const line = (fault.linePos?.[0].line ?? 1) + firstLine - 1;
    throw new Unconvertible(`Line ${line} is not valid YAML: ${fault.message.replace(/ at line [^]*/, "")}.`);
  }
  const { data, error } = schema.safeParse(document.toJS());
  if (!error) return data;
  const [key] = error.issues[0]?.path ?? [];
  throw new Unconvertible(
    key === undefined
      ? "It is neither a hookify rule nor a Vale rule."
      : `Its "${String(key)}" is missing, or is not of the usual kind.`,
  );
}

export function isYes(value: string | undefined): boolean {
  return /^(?:true|yes|on)$/i.test(value ?? "");
}
