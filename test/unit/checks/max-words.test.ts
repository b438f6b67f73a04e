import { describeRule } from "../../support/cases";

describeRule(
  "max-words",
  { check: "max-words", limit: 4 },
  {
    finds: [
      "⟦One two three four five.⟧",
      "⟦- One two\n- three four five⟧",
      "⟦これは日本語の長い文章で、空白がありません。⟧",
    ],
    leaves: [
      "It's **one** two, 3.",
      "Run `a b c d e` at https://a.test/b/c/d:\n\n```\none two three four five\n```",
      "1. One\n2. Two\n3. Three\n4. Four",
    ],
  },
);
