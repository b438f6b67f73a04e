// Seeded fuzzing of what the project parses by itself. Nothing may throw, and what comes back must make sense.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { type JSONPath, parse, visit } from "jsonc-parser";
import { expect, test } from "vitest";
import { BRIDGE } from "../../src/agents/claude/capabilities";
import { toolCallOf } from "../../src/agents/claude/tools";
import { convertFile } from "../../src/config/import";
import { spellingsOf } from "../../src/config/import/foreign-regex";
import { setJsonValue } from "../../src/config/jsonc/edit";
import { appendItem, swapValues } from "../../src/config/jsonc/lists";
import { Listing } from "../../src/config/listing";
import { PACK_NAMES } from "../../src/config/packs";
import { STARTER_RULE_FILE } from "../../src/config/starter";
import { SourceText } from "../../src/engine/document/document";
import { matchingFilters } from "../../src/engine/event-filter";
import { review } from "../../src/engine/review/review";
import { commitMessagesIn } from "../../src/engine/shell/commit-messages";
import { invocationsIn } from "../../src/engine/shell/invocations";
import { subscriptionsOf } from "../../src/engine/subscriptions";
import { Tokens } from "../../src/engine/text/tokens";
import { configOf, CONTEXT, nudgesMatching, PLACES } from "../support/cases";

const SEEDED = { seed: 7, numRuns: 1500 };

const soupOf = (pieces: string[], maxLength = 25) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: "max" }).map((parts) => parts.join(""));

/** A valid text with a few spans cut out or replaced. */
const damaged = (text: string, pieces: string[]) =>
  fc
    .array(fc.tuple(fc.nat(text.length), fc.nat(8), fc.constantFrom("", ...pieces)), {
      minLength: 1,
      maxLength: 4,
    })
    .map((edits) =>
      edits.reduce((each, [at, cut, put]) => each.slice(0, at) + put + each.slice(at + cut), text),
    );

const ODD = ["\0", "\r", "\n", "\ud800", "😀", "\u2063", "\ufffc", "é", "漢", "\u0301", " ", "\t"];

test("a damaged rule file gives located problems", () => {
  const file = STARTER_RULE_FILE.replace(
    '"use"',
    '"nudges": [{ "id": "n", "pattern": "gate", "message": "m", "when": { "runs": "rm" } }], "hooks": { "PreResponse": [{ "hooks": [{ "command": "x" }] }] }, "use"',
  );
  const pieces = [
    ...'{}[]",:\\',
    "null",
    "1e999",
    "//",
    "/*",
    '"__proto__":',
    '"constructor"',
    "[]",
    "{}",
    ...ODD,
  ];
  const property = fc.property(damaged(file, pieces), (text) => {
    const { problems } = configOf(text);
    for (const { line, column } of problems)
      expect(column - 1).toBeLessThanOrEqual(text.split(/\r\n?|\n/)[line - 1].length);
    for (const list of ["rules", "nudges", "hooks"] as const) new Listing(text, problems).entries(list);
  });
  fc.assert(property, SEEDED);
});

test("any JSON in place of any value of a rule file is taken, or is a problem", () => {
  const whole = readFileSync(join(__dirname, "../fixtures/formats/rules-1.json"), "utf8");
  const paths: JSONPath[] = [];
  visit(whole, {
    onObjectProperty: (key, _offset, _length, _line, _column, above) => void paths.push([...above(), key]),
  });
  const value = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom({}, [{}], { toString: 1 }, "constructor", ["__proto__"]),
  );
  const property = fc.property(fc.constantFrom(...paths), value, (path, odd) => {
    const config = configOf(setJsonValue(whole, path, odd));
    expect(config.rules.length > 10 || path[0] === "rules").toBe(true);
    expect(subscriptionsOf(config, BRIDGE).events).not.toEqual([]);
  });
  fc.assert(property, SEEDED);
});

test("any Markdown is read at the same offsets, and reviewed by all packs without a failure", async () => {
  const { rules } = configOf({ use: PACK_NAMES.filter((name) => name !== "us-spelling") });
  const pieces = [
    ...'[]()*_`<>|#-"!\\',
    "```",
    "\n\n",
    "- ",
    "> ",
    "utilize ",
    "color",
    "yesterday",
    "a@b.co",
    ...ODD,
  ];
  const property = fc.asyncProperty(soupOf(pieces, 60), async (text) => {
    for (const scope of ["prose", "all"] as const)
      expect(new SourceText(text).document(scope).reading).toHaveLength(text.length);
    const { starts, ends } = new Tokens(text);
    expect(starts.every((start, i) => start < ends[i] && start >= (ends[i - 1] ?? 0))).toBe(true);
    const { findings } = await review(text, rules, CONTEXT);
    expect(
      findings.filter(({ isFailure, start, end }) => isFailure || start > end || end > text.length),
    ).toEqual([]);
  });
  await fc.assert(property, SEEDED);
});

test("the bridge never passes over a shell line that a gate would stop", async () => {
  const config = configOf({ use: ["safe-shell"] });
  const filters = subscriptionsOf(config, BRIDGE).events;
  const line = fc.oneof(
    ...["git push --force", "rm -rf /", "mkfs.ext4 /dev/sda", "bash -c 'sudo x'"].map((each) =>
      damaged(each, [
        "''",
        '""',
        "\\",
        "$x",
        "$(echo t)",
        "`",
        "$'\\x69'",
        "\\\n",
        ";",
        "|",
        "<<E\n",
        "(",
        ...ODD,
      ]),
    ),
  );
  let stopped = 0;
  const property = fc.asyncProperty(line, async (command) => {
    const event = { type: "tool-call", call: toolCallOf("Bash", { command }, undefined) } as const;
    await commitMessagesIn(invocationsIn(command), PLACES, async () => undefined);
    await nudgesMatching(config.nudges, command, "PowerShell");
    if ((await nudgesMatching(config.nudges, command)).length === 0) return;
    stopped++;
    expect(matchingFilters(filters, event)).not.toEqual([]);
  });
  await fc.assert(property, { ...SEEDED, numRuns: 4000 });
  expect(stopped).toBeGreaterThan(100);
});

test("a damaged hookify or Vale file gives entries that load, or a reason", () => {
  const pieces = [...":-'\"[]{}()|&*!#\\", "\n  ", "---\n", ...ODD];
  const files = fc.oneof(
    fc.tuple(
      fc.constant("a.yml"),
      damaged("extends: substitution\nswap:\n  a(b|c)?: d|e\n  f+: g\nexceptions: [h]\n", pieces),
    ),
    fc.tuple(
      fc.constant("a.md"),
      damaged(
        "---\nevent: file\nconditions:\n  - field: file_path\n    pattern: \\.ts$\n  - field: new_text\n    pattern: x\n---\nNo.",
        pieces,
      ),
    ),
  );
  const property = fc.property(files, ([name, text]) => {
    const { rules = [], nudges = [], leftOut = [] } = convertFile(name, text);
    expect(configOf({ rules, nudges }).problems).toEqual([]);
    expect(rules.length + nudges.length + leftOut.length).toBeGreaterThan(0);
    expect(leftOut.join()).not.toMatch(/Cannot read prop|is not a function|is not iterable/);
  });
  fc.assert(property, SEEDED);
});

test("each spelling of a pattern matches it", () => {
  const property = fc.property(
    soupOf(["a", "b", "[ab]", "(?:a|bc)", "(c|)", "b?", "\\.", "|"], 6),
    (pattern) => {
      for (const spelling of spellingsOf({ pattern, flags: "" }) ?? [])
        expect(spelling).toMatch(new RegExp(`^(?:${pattern})$`));
    },
  );
  fc.assert(property, SEEDED);
});

test("swapping and appending in any layout give the wanted list, and keep every comment", () => {
  const gaps = fc.infiniteStream(
    fc.constantFrom("", " ", "\n", "\r\n  ", " // c\n", "\n// c\n", "/* c */", "/* c\n */"),
  );
  const property = fc.property(gaps, fc.nat(2), fc.nat(2), fc.boolean(), (gap, a, b, trailing) => {
    const items = [0, 1, 2].map((n) => `${gap.next().value}{"n":${n}}${gap.next().value}`);
    const text = `[${items.join(",")}${trailing ? "," : ""}${gap.next().value}]`;
    const edited = appendItem(swapValues(text, [a], [b]), [], { n: 3 });
    const errors: [] = [];
    expect(parse(edited, errors, { allowTrailingComma: true }), edited).toEqual(
      [0, 1, 2, 3].map((n) => ({ n: n === a ? b : n === b ? a : n })),
    );
    expect([errors, edited.match(/\/[/*] c/g)?.length]).toEqual([[], text.match(/\/[/*] c/g)?.length]);
  });
  fc.assert(property, SEEDED);
});
