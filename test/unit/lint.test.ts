import fc from "fast-check";
import { expect, test } from "vitest";
import { SourceText } from "../../src/engine/document/document";
import { countWords } from "../../src/engine/document/word-count";
import { changedLines } from "../../src/engine/lint/changed-lines";
import { fixLinted } from "../../src/engine/lint/lint";
import { withoutGitComments } from "../../src/engine/lint/message-file";
import { suppressionsIn } from "../../src/engine/lint/suppressions";
import { slice } from "../../src/engine/text/range";
import { configOf, CONTEXT } from "../support/cases";
import { HOUSE } from "../support/rules";

const SEEDED = { seed: 7, numRuns: 100 };
const soupOf = (...pieces: string[]) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 25, size: "max" }).map((parts) => parts.join(""));
const { rules } = configOf({
  use: ["no-emoji", "no-em-dash"],
  rules: [HOUSE, { id: "filler", check: "words", words: { basically: "" } }],
});
const fixed = async (text: string, path: string) =>
  (await fixLinted({ text, path, allowsSuppression: true }, rules, CONTEXT)).fixed.text;

test.each([
  ["// copydesk-disable-next-line no-emoji\nX", true],
  ["/* copydesk-disable-next-line house, no-emoji/emoji -- why */\r\n\r\n  X", true],
  ["{/* copydesk-disable-line */} X", true],
  ["X # copydesk-disable-line", true],
  ["# copydesk-disable-next-line no\nX", false],
  ["# copydesk-disable-next-line house -- no-emoji\nX", false],
  ["# copydesk-disable-next-line\nA\nX", false],
  ["# copydesk-disable-line\nX", false],
  ["Write copydesk-disable-next-line above it.\nX", false],
])("%j suppresses the finding at X: %s", (text, expected) => {
  const [emoji] = rules;
  expect(emoji && suppressionsIn(text)(emoji, text.indexOf("X"))).toBe(expected);
});

test("fixing a document twice changes no more, and CRLF changes nothing but the line ends", async () => {
  const words = [
    "utilize",
    "Basically, ",
    "basically",
    "🚀",
    " — ",
    "It works.",
    " ",
    "\n",
    "\n\n",
    "- ",
    "`",
  ];
  const texts = soupOf(...words, "<!-- copydesk-disable-next-line -->\n");
  await fc.assert(
    fc.asyncProperty(texts, async (text) => {
      const once = await fixed(text, "a.md");
      expect(await fixed(once, "a.md")).toBe(once);
      expect(await fixed(text.replaceAll("\n", "\r\n"), "a.md")).toBe(once.replaceAll("\n", "\r\n"));
    }),
    SEEDED,
  );
});

test("fixing a source file keeps its code and its comments' markers", async () => {
  const prose = soupOf("utilize ", "Basically, ", "basically ", "🚀", " — ", "it works. ");
  const skeleton = (code: string) => code.replace(/(?<=\/\/).*|(?<=\/\*\*?| \*(?!\/))[^*\n]*/g, "");
  await fc.assert(
    fc.asyncProperty(prose, prose, prose, async (a, b, c) => {
      const code = `utilize("basically"); // ${a}\n// ${b}\nrun(/* ${c}*/ 1);\n/**\n * ${a}\n * ${b}\n */\nend();\n`;
      expect(skeleton(await fixed(code, "a.ts"))).toBe(skeleton(code));
    }),
    SEEDED,
  );
});

test("every line that is new counts as changed, and none does if nothing changed", () => {
  const texts = soupOf("a", "b", "\n", "\r\n", "\u2028", "🚀");
  fc.assert(
    fc.property(texts, texts, (before, after) => {
      expect(changedLines(after, after)).toEqual([]);
      const changed = changedLines(before, `${after}\nnew`).map((range) => slice(`${after}\nnew`, range));
      expect(changed.at(-1)).toMatch(/new$/);
    }),
    SEEDED,
  );
});

test("a commit message keeps its offsets without git's comments", () => {
  const texts = soupOf("#", " ", "a", "\n", "\r\n", "# ------------------------ >8 ------------------------");
  fc.assert(
    fc.property(texts, (text) => {
      const kept = withoutGitComments(text, "#");
      expect(kept.split("").every((character, i) => character === " " || character === text[i])).toBe(true);
      expect(kept).not.toMatch(/^# /m);
    }),
    SEEDED,
  );
});

test("words are counted as the segmenter alone would count them", () => {
  const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });
  fc.assert(
    fc.property(soupOf("word", "é", "語", "3", " ", " ", "\n", ", ", "!", "-", "\u0301"), (text) => {
      const document = { ...new SourceText("").document("prose"), reading: text };
      expect(countWords(document)).toBe(
        [...segmenter.segment(text)].filter((each) => each.isWordLike).length,
      );
    }),
    SEEDED,
  );
});
