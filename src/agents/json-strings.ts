import type { JsonObject } from "../engine/json";

// The arguments and results of tools are JSON of any shape. The rules read the strings in them.

/** Says whether a string is text for the rules. `holder` is the object or list that has it under `key`. */
export type StringFilter = (key: string, holder: JsonObject) => boolean;

function mapStrings(json: unknown, isText: StringFilter, map: (text: string) => string): unknown {
  function replacer(this: JsonObject, key: string, value: unknown): unknown {
    return typeof value === "string" && isText(key, this) ? map(value) : value;
  }
  return JSON.parse(JSON.stringify(json ?? null, replacer));
}

/** Each different text, in order. */
export function stringsIn(json: unknown, isText: StringFilter): string[] {
  const texts = new Set<string>();
  mapStrings(json, isText, (text) => {
    texts.add(text);
    return "";
  });
  return [...texts];
}

/** A copy with new texts in place of those that `stringsIn` gave. */
export function withStrings(json: unknown, isText: StringFilter, texts: readonly string[]): unknown {
  const replacements = new Map(stringsIn(json, isText).map((text, i) => [text, texts[i]]));
  return mapStrings(json, isText, (text) => replacements.get(text) ?? text);
}
