import fc from "fast-check";
import { expect, test } from "vitest";
import { cutsBetween } from "../../src/assist/token-chunks";
import { TokenCounter } from "../../src/assist/tokenizer";
import { estimateTokens } from "../../src/assist/tokens";

const fresh = (text: string) => new TokenCounter("current").count(text);

const madeOf = (...units: string[]) => fc.string({ unit: fc.constantFrom(...units), size: "medium" });
const piece = fc.oneof(
  fc.lorem({ maxCount: 30 }),
  fc.string({ unit: "binary" }),
  madeOf(..."この関数を直して漢字"),
  madeOf("\ud83d", "\ude00", "😀", "é", "\u0301"),
  madeOf(" ", "\n", "'s", "=", "12", "Ab", "<|endoftext|>"),
  fc.tuple(fc.string({ maxLength: 3 }), fc.nat(1500)).map(([unit, times]) => unit.repeat(times)),
);

test("after any edits, the running count equals a fresh one", () => {
  const edit = fc.tuple(
    fc.nat(),
    fc.oneof(fc.nat(2), fc.nat(2000)),
    fc.oneof(piece, fc.constantFrom("", "x")),
  );
  const property = fc.property(fc.array(piece), fc.array(edit), (pieces, edits) => {
    const counter = new TokenCounter("current");
    let text = pieces.join("");
    counter.count(text);
    for (const [place, removed, inserted] of edits) {
      const at = place % (text.length + 1);
      text = text.slice(0, at) + inserted + text.slice(at + removed);
      expect(counter.count(text)).toBe(fresh(text));
    }
    expect(counter.count("")).toBe(0);
  });
  fc.assert(property, { seed: 7, numRuns: 200 });
});

test("a cut is found wherever the search for it starts", () => {
  const property = fc.property(fc.array(piece), fc.nat(), (pieces, place) => {
    const text = pieces.join("");
    const start = place % (text.length + 1);
    const later = cutsBetween(text, 0, text.length).filter((cut) => cut >= start);
    expect(cutsBetween(text, start, text.length)).toEqual(later);
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});

const chinese = Array.from({ length: 40_000 }, (_, i) => String.fromCharCode(0x4e00 + ((i * i) % 4999))).join(
  "",
);

test.each([
  ["unbroken Chinese", chinese],
  ["one letter", "a".repeat(40_000)],
  ["spaces", " ".repeat(40_000)],
  ["emoji", "😀".repeat(20_000)],
  ["lone surrogates", "\ud83d".repeat(40_000)],
  ["special tokens", "<|endoftext|>".repeat(3000)],
])("twice as much of %s counts twice as much", (_, text) => {
  expect(fresh(text + text) / fresh(text)).toBeCloseTo(2, 1);
});

test("a large paste is counted like any other edit", () => {
  const counter = new TokenCounter("current");
  counter.count("before after");
  const text = `before ${chinese.repeat(4)} after`;
  expect(counter.count(text)).toBe(fresh(text));
});

test("nothing is no tokens, and anything is at least one", async () => {
  expect(await estimateTokens("")).toBe(0);
  expect(await estimateTokens(" ")).toBe(1);
});

test("the current family spends more tokens on English than the legacy one", async () => {
  const text = "Explain why the integration tests fail on Windows, and suggest the smallest possible change.";
  expect(await estimateTokens(text)).toBeGreaterThan(await estimateTokens(text, "legacy"));
});
