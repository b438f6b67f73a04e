import { parseDocument, visit } from "yaml";
import type * as z from "zod";
import { quote } from "../../engine/text/quote";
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

/** YAML ends an unquoted value at ` #`. A comment has a space after its sign, and the rest of a pattern seldom has. */
export function cutByComments(text: string): string[] {
  const cautions: string[] = [];
  visit(parseDocument(text, { schema: "failsafe", uniqueKeys: false }), {
    Scalar(_, { type, value, range }) {
      const [, dropped] =
        /^[ \t]+(#(?:\S|.*[|)\]\\]).*)/.exec(text.slice(range?.[1], (range?.[1] ?? 0) + 200)) ?? [];
      if (type === "PLAIN" && dropped)
        cautions.push(
          `YAML reads ${quote(dropped)} as a comment, so the value is only ${quote(String(value))}. Put the whole value in single quotes, and import it again.`,
        );
    },
  });
  return cautions;
}

export function isYes(value: string | undefined): boolean {
  return /^(?:true|yes|on)$/i.test(value ?? "");
}
