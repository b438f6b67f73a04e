import { describeRule } from "../../support/cases";

const regex = (pattern: string, more = {}) => ({ check: "regex", pattern, ...more });

describeRule("replacing", regex("\\s*—\\s*", { replace: ", " }), {
  fixes: [
    ["Fast — and small. `a — b`", "Fast, and small. `a — b`"],
    ["`a` — `b`", "`a`, `b`"],
    ["One —\r\n\r\nTwo", "One, \r\n\r\nTwo"],
  ],
  leaves: ["```\na — b\n```", '"a — b"', "> a — b"],
});

describeRule("groups", regex("(\\d+) ?(?<unit>percent)", { replace: "$1% ($<unit>, $$, $9)", flags: "gi" }), {
  fixes: [["It is 5 Percent.", "It is 5% (Percent, $, $9)."]],
});

describeRule("a match around code", regex("\\*\\*(.+?)\\*\\*", { replace: "$1" }), {
  fixes: [["**Run `a` now** and `**b**` or **c**", "Run `a` now and `**b**` or c"]],
});

describeRule("a fix that would lose code", regex("Note:.*", { replace: "" }), {
  finds: ["⟦Note: run `a` now.⟧", "⟦Note: ask <bot@corp.test>⟧"],
});

describeRule("matches that touch", regex("!", { replace: "" }), {
  fixes: [[`Done${"!".repeat(500)}`, "Done"]],
});

describeRule("a fix that holds its match", regex("\\bENG-\\d+", { replace: "[$&](https://t.test/$&)" }), {
  fixes: [["See ENG-12.", "See [ENG-12](https://t.test/ENG-12)."]],
});

describeRule("an empty match", regex("(?<=\\d)(?=%)", { replace: " ", flags: "u" }), {
  fixes: [["👍 5%", "👍 5 %"]],
});

describeRule("finding", regex("^Sure\\b|I'll .* later|color|https?://\\S+x"), {
  finds: ["⟦Sure⟧.\n\n⟦Sure⟧.", "⟦I'll fix `a` later⟧.", "See ⟦https://a.test/x⟧"],
  leaves: ["I'll fix it\n\nlater.", "Not Sure.", "See setColor, color_map and src/color.ts."],
});

describeRule("Markdown as it is written", regex("^(#+|-) "), { finds: ["⟦# ⟧Title\n\n⟦- ⟧item"] });

describeRule("multiline", regex("one\\s+two", { multiline: true }), {
  finds: ["⟦one\n\ntwo⟧"],
  leaves: ["```\none\n\ntwo\n```"],
});

describeRule("a pattern that can match nothing", regex("x*"), { leaves: ["abc"] });

describeRule(
  "a Unicode property without the u flag",
  regex("\\p{Emoji_Presentation}|[👎]", { replace: "" }),
  { fixes: [["Done🚀 𝒳", "Done 𝒳"]] },
);

describeRule("a deletion that would take code", regex("Let me know.*", { replace: "" }), {
  finds: ["Done.\n\n⟦Let me know if `a` needs tests.⟧"],
});
