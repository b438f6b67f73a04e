import fc from "fast-check";
import { expect, test } from "vitest";
import { displayPiece, NOTHING_DISPLAYED, withPiece } from "../../src/engine/review/display";
import { review } from "../../src/engine/review/review";
import { advance, NO_PROGRESS, remainder } from "../../src/engine/review/stream";
import type { Rule } from "../../src/engine/rule";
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

test("a claim is held back, and what comes before it is not", async () => {
  const pieces = await stream(
    ["It is fixed.\n\n", "All tests pass.\n\n", "More.\n\n"],
    configOf({ use: ["honest-work"] }).rules,
  );
  expect(pieces).toEqual(["It is fixed.\n\n", "", "", "All tests pass.\n\nMore.\n\n"]);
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

test.each([CODENAME, { check: "max-words", limit: 50 }, { check: "regex", pattern: "x", multiline: true }])(
  "%j holds the message",
  async (rule) => {
    expect(await stream(["One.\n\n", "Two.\n\n"], rulesOf(rule))).toEqual(["", "", "One.\n\nTwo.\n\n"]);
  },
);

test("the screen gets finished lines at once, and waits for a phrase that runs on", async () => {
  expect(await display(["We utilize it.\n", "We delve\n", "into it.\n"], rulesOf(HOUSE))).toEqual([
    "We use it.\n",
    "",
    "We look at it.\n",
    "",
  ]);
});
