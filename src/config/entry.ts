import { findNodeAtLocation, getNodeValue, type Node } from "jsonc-parser";
import type * as z from "zod";
import type { Origin } from "../engine/deadline";
import type { JsonObject } from "../engine/json";
import type { Position } from "../engine/text/position";
import { alternatives, quote } from "../engine/text/quote";
import { advise, type Problem } from "./problem";

/** The keys and indexes that lead to a value. */
export type JsonPath = readonly (string | number)[];

/** An object in a rule file, which can say where in that file a mistake is. */
export class Entry {
  readonly value: JsonObject;

  constructor(
    readonly file: string,
    readonly origin: Origin,
    private readonly node: Node,
    private readonly positionAt: (offset: number) => Position,
  ) {
    this.value = getNodeValue(node) as JsonObject;
  }

  /** A problem with the value at `path`, or with the nearest thing around it that exists. */
  problem(path: JsonPath, message: string): Problem {
    return { file: this.file, ...this.positionAt(this.nearest(path).offset), severity: "error", message };
  }

  /** Problems for the keys of the object at `path` that are not known. */
  unknownKeys(path: JsonPath, known: readonly string[]): Problem[] {
    const object = findNodeAtLocation(this.node, [...path]);
    const properties = object?.type === "object" ? (object.children ?? []) : [];
    const seen = new Set<string>();
    return properties.flatMap((property): Problem[] => {
      const key = String(property.children?.[0]?.value);
      const place = { file: this.file, ...this.positionAt(property.offset) };
      const error = (message: string): Problem[] => [{ ...place, severity: "error", message }];
      if (seen.has(key)) return error(`${quote(key)} is here twice, and only the last counts. Join the two.`);
      seen.add(key);
      return known.includes(key) ? [] : error(`Unknown key ${quote(key)}. ${advise(key, known)}`);
    });
  }

  /** Words a schema's complaint about the value at `base`. */
  explain(issue: z.core.$ZodIssue, base: JsonPath = []): Problem {
    const path = [...base, ...(issue.path as JsonPath)];
    // Of the shapes that a value may take, the one that got furthest is the one that was meant.
    const inner = issue.code === "invalid_union" && issue.errors.flat().find((each) => each.path.length > 0);
    if (inner) return this.explain(inner, path);
    const name = quote(String(path.findLast((step) => typeof step === "string")));
    const node = findNodeAtLocation(this.node, [...path]) ?? this.loneItem(path);
    if (!node) return this.problem(path, `${name} is missing. Add it.`);
    const subject = typeof path.at(-1) === "number" ? `Each item of ${name}` : name;
    return this.problem(path, describe(issue, subject, getNodeValue(node)));
  }

  /** A list of one may be written without its brackets. */
  private loneItem(path: JsonPath): Node | undefined {
    return path.at(-1) === 0 ? findNodeAtLocation(this.node, path.slice(0, -1)) : undefined;
  }

  private nearest(path: JsonPath): Node {
    return findNodeAtLocation(this.node, [...path]) ?? this.nearest(path.slice(0, -1));
  }
}

const TYPE_NAMES: Readonly<Record<string, string>> = {
  string: "text in double quotes",
  boolean: "true or false, without quotes",
  number: "a number, without quotes",
  null: "null",
  int: "a whole number",
  array: "a list in [ ]",
  object: "an object in { }",
  record: "a map in { }",
};

function describe(issue: z.core.$ZodIssue, subject: string, written: unknown): string {
  const typeName = (each: z.core.$ZodIssue): string[] =>
    each.code === "invalid_type" ? [TYPE_NAMES[each.expected] ?? each.expected] : [];
  switch (issue.code) {
    case "invalid_type":
      return `${subject} must be ${alternatives(typeName(issue))}.`;
    case "invalid_union":
      return `${subject} must be ${alternatives(issue.errors.flat().flatMap(typeName))}.`;
    case "invalid_value":
      return `${subject} cannot be ${quote(typeof written === "string" ? written : JSON.stringify(written))}. ${advise(written, issue.values.map(String))}`;
    case "too_small":
      return `${subject} ${issue.origin === "number" ? `must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}` : "cannot be empty"}.`;
    case "too_big":
      return `${subject} must be at most ${issue.maximum}.`;
    case "unrecognized_keys":
      return `${subject} takes no key ${alternatives(issue.keys.map(quote))}. Remove it.`;
    case "invalid_key":
      return issue.issues[0]?.message ?? issue.message;
    default:
      return issue.message;
  }
}
