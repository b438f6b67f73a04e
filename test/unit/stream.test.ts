import fc from "fast-check";
import { expect, test } from "vitest";
import { displayPiece, NOTHING_DISPLAYED, withPiece } from "../../src/engine/review/display";
import { review } from "../../src/engine/review/review";
import { advance, NO_PROGRESS, remainder } from "../../src/engine/review/stream";
import type { Rule } from "../../src/engine/rule";
import { contextOfExample, type ExampleStep } from "../../src/engine/session/examples";
import { configOf, CONTEXT } from "../support/cases";
import { KEY, PEM } from "../support/fake-secrets";
import { CODENAME, FLATTERY, HOUSE, KEYS, NO_FLATTERY } from "../support/rules";

const rulesOf = (...rules: object[]) =>
  configOf({ rules: rules.map((rule, i) => ({ id: `r${i}`, ...rule })) }).rules;

const FIXES = [
  HOUSE,
  KEYS,
  { check: "pii", kinds: ["email"] },
  { check: "words", words: { basically: "", huge: "enormous" } },
  { check: "regex", pattern: "\\s*—\\s*", replace: ", " },
  { check: "links", links: { "ENG-\\d+": "https://t.test/$&" } },
];

/** What is released after each chunk, and at the end. */
async function stream(chunks: string[], rules: readonly Rule[]) {
  const pieces: string[] = [];
  let [text, progress] = ["", NO_PROGRESS];
  for (const chunk of chunks) {
    const step = await advance((text += chunk), progress, rules, CONTEXT);
    pieces.push(step.piece);
    progress = step.progress;
  }
  return [...pieces, remainder(await review(text, rules, CONTEXT), progress)];
}

async function display(chunks: string[], rules: readonly Rule[]) {
  const states = [NOTHING_DISPLAYED];
  for (const [i, piece] of [...chunks, ""].entries())
    states.push(withPiece(states[i], piece, i === chunks.length, rules, CONTEXT));
  return Promise.all(
    states.slice(1).map(async (to, i) => (await displayPiece(states[i], to, rules, CONTEXT)).shown),
  );
}

const MARKUP = [
  " ",
  " ",
  " ",
  "\n",
  "\n",
  "\n\n",
  "\n\n",
  "\r\n",
  "**",
  "`",
  "\n```\n",
  '"',
  "\n- ",
  "\n  ",
  "\n> ",
  "\n# ",
  "\n    ",
  "[",
  "](x)",
  "\n|a|b|\n|-|-|\n",
  "|",
  ".",
  ",",
  "<pre>",
  "</pre>",
  "👍",
];
const WORDS = ["utilize", "delve", "into", "Basically", "a", "huge", "—", "ENG-1", "word"];
const SECRETS = [` ${KEY} `, `\n${PEM}\n`, `\n${PEM.replace("\n", "\n\n")}\n`, " pat@corp.test "];

/** A text of these parts, cut at any places. */
const chunksOf = (parts: string[]) =>
  fc
    .tuple(
      fc.array(fc.constantFrom(...parts), { maxLength: 40, size: "max" }),
      fc.array(fc.nat(), { maxLength: 25, size: "max" }),
    )
    .map(([chosen, cuts]) => {
      const text = chosen.join("");
      const ends = [...cuts.map((cut) => cut % (text.length + 1)).sort((a, b) => a - b), text.length];
      return ends.map((end, i) => text.slice(ends[i - 1] ?? 0, end));
    });

test.each([
  ["prose rules and guards", FIXES],
  [
    "a rule that reads code too",
    [...FIXES, { check: "regex", pattern: "word\\s+word", replace: "twice", scope: "all" }],
  ],
])("with %s, any split gives the whole-text result, which a second pass leaves alone", async (_, list) => {
  const rules = rulesOf(...list);
  const property = fc.asyncProperty(chunksOf([...MARKUP, ...WORDS, ...WORDS, ...SECRETS]), async (chunks) => {
    const released = (await stream(chunks, rules)).join("");
    expect(released).toBe((await review(chunks.join(""), rules, CONTEXT)).text);
    expect((await stream([released], rules)).join("")).toBe(released);
  });
  await fc.assert(property, { seed: 6, numRuns: Number(process.env.RUNS ?? 300) });
});

const HABITS = [
  "Perfect! ",
  "Good catch.",
  "You're right that ",
  "I apologize. ",
  "It works. ",
  "Let me know if you need anything else!",
  "Want me to add tests?",
  " — ",
  "✅ ",
  "❌ ",
  "🚀",
  "\n\n## Summary\n\n",
  "\n- **Fast:** ",
  "word ".repeat(70),
  "word",
  " ",
  "\n",
  "\n\n",
  "\n\n",
  "\n- ",
  "`",
  "\n```\n",
];

test.each([
  "plain-speech",
  "no-emoji",
  "no-em-dash",
  "light-format",
  "plain-speech no-emoji no-em-dash light-format",
])("with %s, any split gives the whole-text result", async (packs) => {
  const { rules } = configOf({ use: packs.split(" ") });
  const property = fc.asyncProperty(chunksOf(HABITS), async (chunks) => {
    const whole = await review(chunks.join(""), rules, CONTEXT);
    expect(whole.findings.filter(({ isFailure }) => isFailure)).toEqual([]);
    expect((await stream(chunks, rules)).join("")).toBe(whole.text);
    expect(whole.text.trim() === "").toBe(chunks.join("").trim() === "");
  });
  await fc.assert(property, { seed: 9, numRuns: Number(process.env.RUNS ?? 150) });
});

/** Long enough for the review to leave the start behind, with lines that are fed a few at a time. */
const longChunksOf = (parts: string[]) =>
  fc
    .tuple(
      fc.constantFrom(`${"Some words here. ".repeat(60)}\n\n`, `\`\`\`\n${"code\n".repeat(200)}\`\`\`\n\n`),
      fc.array(
        fc.constantFrom(...parts, `\n\n${"filler ".repeat(30)}\n\n`, "\n    padding padding padding\n"),
        { minLength: 60, maxLength: 120 },
      ),
      fc.integer({ min: 1, max: 4 }),
    )
    .map(([opening, chosen, lines]) => [
      opening,
      ...(chosen.join("").match(new RegExp(`(?:[^\\n]*\\n){1,${lines}}|[^]+`, "g")) ?? []),
    ]);

const PAIRS = ["\nname: DB_PASSWORD\n", "\nvalue: hunter2Xy9\n", "\n1. ", "\n~~~\n"];

test.each([
  ["prose rules and guards", rulesOf(...FIXES), [...MARKUP, ...WORDS, ...SECRETS, ...PAIRS]],
  [
    "a rule that reads code too",
    rulesOf(HOUSE, { check: "regex", pattern: "word\\s+word|^`", replace: "x", scope: "all" }),
    [...MARKUP, ...WORDS],
  ],
  ["the packs", configOf({ use: ["plain-speech", "no-emoji", "no-em-dash", "light-format"] }).rules, HABITS],
  [
    "rules on the length",
    rulesOf(
      { ...HOUSE, when: { shorterThan: 200 } },
      { check: "words", words: { huge: "big" }, when: { not: { shorterThan: 200 } } },
    ),
    [...MARKUP, ...WORDS],
  ],
])("with %s, a long reply that is reviewed in parts gives the whole-text result", async (_, rules, parts) => {
  const property = fc.asyncProperty(longChunksOf(parts), async (chunks) => {
    expect((await stream(chunks, rules)).join("")).toBe((await review(chunks.join(""), rules, CONTEXT)).text);
  });
  await fc.assert(property, { seed: 10, numRuns: Number(process.env.RUNS ?? 15) });
});

test.each([
  ["paragraphs", "", "We utilize the cache, and it works.\n\n"],
  ["a list", "", "- We utilize the cache, and it works.\n"],
  ["a block of code", "```ts\n", "const cache = utilize(options, 3);\n"],
])("the work for each new line of %s does not grow with the reply", async (_, opening, line) => {
  const lengths: number[] = [];
  const meter = {
    ...rulesOf(KEYS)[0],
    load: () => Promise.resolve(({ source }: { source: string }) => (lengths.push(source.length), [])),
  } as Rule;
  await stream([opening, ...Array<string>(100).fill(line)], [...rulesOf(HOUSE), meter]);
  const ofWhole = lengths.filter((length) => length > 1500);
  expect(ofWhole.length).toBeLessThanOrEqual(2);
  expect(lengths.length).toBeGreaterThan(90);
});

test("a claim is held back, and what comes before it is not", async () => {
  const pieces = await stream(
    ["It is fixed.\n\n", "All tests pass.\n\n", "More.\n\n"],
    configOf({ use: ["honest-work"] }).rules,
  );
  expect(pieces).toEqual(["It is fixed.\n\n", "", "", "All tests pass.\n\nMore.\n\n"]);
});

test("a claim that the session backs is not held back", async () => {
  const { rules } = configOf({ use: ["honest-work"] });
  const pieceAfter = async (...session: ExampleStep[]) => {
    const context = await contextOfExample({ session }, { type: "subscribe" }, CONTEXT);
    return (await advance("All tests pass.\n\n", NO_PROGRESS, rules, context)).piece;
  };
  expect(await pieceAfter({ ran: "npm test" })).toBe("All tests pass.\n\n");
  expect(await pieceAfter({ ran: "npm test", failed: true })).toBe("");
});

test.each([stream, display])("no part of a secret is ever released: %o", async (route) => {
  const rules = rulesOf(...FIXES);
  const fragments = [
    KEY.slice(13, 19),
    KEY.slice(-6),
    "pat@",
    ...PEM.split("\n")
      .slice(1, -1)
      .map((line) => line.slice(0, 6)),
  ];
  const property = fc.asyncProperty(
    chunksOf([...MARKUP, ...WORDS, ...SECRETS, ...SECRETS]),
    async (chunks) => {
      const released = (await route(chunks, rules)).join("");
      expect(fragments.filter((fragment) => released.includes(fragment))).toEqual([]);
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 150 });
});

test.each([stream, display])("clean text passes byte for byte: %o", async (route) => {
  const rules = rulesOf(...FIXES, NO_FLATTERY);
  const property = fc.asyncProperty(chunksOf([...MARKUP, "word", "use", "\t", "\r"]), async (chunks) => {
    expect((await route(chunks, rules)).join("")).toBe(chunks.join(""));
  });
  await fc.assert(property, { seed: 8, numRuns: 200 });
});

test.each([
  ["a paragraph at its blank line", ["We utilize it.\n", "\n", "More"], ["", "We use it.\n\n", "", "More"]],
  ["a list item when the next begins", ["- utilize\n", "- two\n"], ["", "- use\n", "- two\n"]],
  ["code line by line", ["```\n", "utilize\n", "```"], ["```\n", "utilize\n", "", "```"]],
  [
    "clean paragraphs before a hit, and none after it",
    ["One.\n\n", `Two.\n\n${FLATTERY}\n\n`, "Four.\n\n"],
    ["One.\n\n", "Two.\n\n", "", `${FLATTERY}\n\nFour.\n\n`],
  ],
])("releases %s", async (_, chunks, pieces) => {
  expect(await stream(chunks, rulesOf(HOUSE, KEYS, NO_FLATTERY))).toEqual(pieces);
});

test.each([
  CODENAME,
  { check: "decision-prompt", delete: "sentence" },
  { check: "regex", pattern: "x", multiline: true },
])("%j holds the message", async (rule) => {
  expect(await stream(["One.\n\n", "Two.\n\n"], rulesOf(rule))).toEqual(["", "", "One.\n\nTwo.\n\n"]);
});

const GERMAN = "Die Datei wird beim Start gelesen und danach nicht mehr verändert.\n\n";
const ENGLISH = "The file is read when the server starts, and it is not changed after that.\n\n";
const CHOICE = "Should I use Redis or Postgres?\n\n";

test.each([
  [{ check: "language", language: "de" }, [GERMAN, GERMAN], [GERMAN, GERMAN, ""]],
  [{ check: "language", language: "de" }, ["# Plan\n\n", ENGLISH], ["", "", `# Plan\n\n${ENGLISH}`]],
  [{ check: "language", language: "de" }, [GERMAN, ENGLISH], [GERMAN, "", ENGLISH]],
  [{ check: "language", language: "de", action: "warn" }, [ENGLISH], [ENGLISH, ""]],
  [{ check: "max-words", limit: 40 }, [ENGLISH, ENGLISH], [ENGLISH, "", ENGLISH]],
  [{ check: "max-words", limit: 40 }, [ENGLISH + ENGLISH], [ENGLISH, ENGLISH]],
  [
    { check: "decision-prompt" },
    [ENGLISH, CHOICE, "- Redis\n- Postgres\n\n"],
    [ENGLISH, "", "", `${CHOICE}- Redis\n- Postgres\n\n`],
  ],
  [{ check: "decision-prompt" }, [CHOICE, ENGLISH], ["", CHOICE + ENGLISH, ""]],
])("%j holds only what it may send back: %j", async (rule, chunks, pieces) => {
  expect(await stream(chunks, rulesOf(rule))).toEqual(pieces);
});

test("rules on the last message hold nothing of a subagent's", async () => {
  const context = { ...CONTEXT, event: { type: "subscribe", subagent: "a" } as const };
  expect((await advance(CHOICE, NO_PROGRESS, rulesOf({ check: "decision-prompt" }), context)).piece).toBe(
    CHOICE,
  );
});

test("the screen gets finished lines at once, and waits for a phrase that runs on", async () => {
  expect(await display(["We utilize it.\n", "We delve\n", "into it.\n"], rulesOf(HOUSE))).toEqual([
    "We use it.\n",
    "",
    "We look at it.\n",
    "",
  ]);
});
