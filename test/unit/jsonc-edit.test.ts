import fc from "fast-check";
import { parse, type ParseError } from "jsonc-parser";
import { expect, test } from "vitest";
import { setJsonValue } from "../../src/config/jsonc/edit";
import { removeWithComments } from "../../src/config/jsonc/lists";

test.each<[string, string, (string | number)[], unknown, string]>([
  [
    "appends after a comment",
    '{\n  "a": [\n    1 // one\n  ]\n}',
    ["a", 9],
    2,
    '{\n  "a": [\n    1, // one\n    2\n  ]\n}',
  ],
  [
    "follows trailing commas, tabs and CRLF",
    '{\r\n\t"a": 1,\r\n}',
    ["b"],
    { c: [1] },
    '{\r\n\t"a": 1,\r\n\t"b": { "c": [1] },\r\n}',
  ],
  ["makes what is missing", "// Rules.", ["a", 0], 1, '// Rules.\n{\n  "a": [1]\n}\n'],
  [
    "removes a line and keeps the comments around it",
    "[\n  // a\n  1,\n  2, // b\n  3\n]",
    [0],
    undefined,
    "[\n  // a\n  2, // b\n  3\n]",
  ],
  ["removes the last item and its comma", "[\n  1, // a\n  2\n]", [1], undefined, "[\n  1 // a\n]"],
  ["removes inside a line", '{ "a": 1, "b": 2, "c": 3 }', [], { b: 2 }, '{ "b": 2 }'],
  [
    "changes only what differs",
    '{ "a": /* x */ 1.0, "w": { "b": "c" /* y */ } }',
    [],
    { a: 1, w: { b: "d" }, e: 1 },
    '{ "a": /* x */ 1.0, "w": { "b": "d" /* y */ }, "e": 1 }',
  ],
  [
    "keeps a comment beside its item",
    '[\n  "a",\n  "b", // b\n  "c" // c\n]',
    [],
    ["b", "c"],
    '[\n  "b", // b\n  "c" // c\n]',
  ],
])("%s", (_, before, path, value, after) => {
  expect(setJsonValue(before, path, value)).toBe(after);
});

test("any edit of any layout gives the wanted value, and keeps the comments of the top level", () => {
  const key = fc.constantFrom("a", "b", "c", "d");
  const value = fc.oneof(
    fc.nat(3),
    fc.array(key, { maxLength: 4 }),
    fc.dictionary(key, fc.nat(2)),
    fc.constant("x".repeat(120)),
  );
  const object = fc.dictionary(key, value);
  const gaps = fc.infiniteStream(fc.constantFrom("", "", " ", "\n", "\n  ", " // c\n", "/* c */"));
  const property = fc.property(object, object, gaps, fc.boolean(), (before, after, gap, trailing) => {
    const spaced = (text: string) => `${gap.next().value}${text}${gap.next().value}`;
    const members = Object.entries(before).map(([name, each]) =>
      spaced(`"${name}": ${JSON.stringify(each, null, trailing ? 2 : 0)}`),
    );
    const text = `{${members.join(",")}${spaced(trailing && members.length > 0 ? "," : "")}}`;
    const edited = setJsonValue(text, [], after);
    const errors: ParseError[] = [];
    expect(parse(edited, errors, { allowTrailingComma: trailing }), edited).toEqual(after);
    expect(errors, edited).toEqual([]);
    expect(edited.match(/\/[/*] c/g)).toEqual(text.match(/\/[/*] c/g));
  });
  fc.assert(property, { seed: 4, numRuns: 3000 });
});

test.each<[string, number, string]>([
  ["[\n  // One.\n  /* More. */\n  1, // After.\n  // Two.\n  2\n]", 0, "[\n  // Two.\n  2\n]"],
  ["[\r\n  1, // One.\r\n  // Two.\r\n  2 // After.\r\n]", 1, "[\r\n  1 // One.\r\n]"],
  ["[\n  // A heading.\n\n  // One.\n  1,\n  2\n]", 0, "[\n  // A heading.\n\n  2\n]"],
  ['[\n  // { "id": "old" },\n  // One.\n  1,\n  2\n]', 0, '[\n  // { "id": "old" },\n  2\n]'],
  ["[ // The list.\n  1,\n  2\n]", 0, "[ // The list.\n  2\n]"],
  ["[1, 2] // The list.", 1, "[1] // The list."],
])("an item of %j goes with its own comments, and no others", (text, index, result) => {
  expect(removeWithComments(text, [index])).toBe(result);
});

test("a property goes with its own comments", () => {
  expect(removeWithComments('{\n  // A.\n  "a": 1,\n  "b": 2\n}', ["a"])).toBe('{\n  "b": 2\n}');
});
