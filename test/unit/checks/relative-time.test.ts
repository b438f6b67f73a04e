import { expect, test } from "vitest";
import { describeRule, reviewer } from "../../support/cases";

describeRule(
  "finding",
  { check: "relative-time" },
  {
    finds: [
      "It broke ⟦yesterday⟧, ⟦3 days ago⟧ and ⟦last **week⟧**.",
      "Ship ⟦next Friday⟧ or ⟦two weeks from now⟧.",
      "It was ⟦a few months ago⟧.",
    ],
    leaves: [
      "The last week of March, the next day, and the last step.",
      "It takes 3 days, and expires in 2 hours.",
      'Run `date -d yesterday`, call today() or say "tomorrow".',
    ],
  },
);

describeRule(
  "fixing",
  { check: "relative-time", action: "fix" },
  {
    fixes: [
      ["It broke yesterday.", "It broke on 2026-03-09."],
      ["Yesterday, it broke.", "On 2026-03-09, it broke."],
      ["Down since yesterday, until tomorrow.", "Down since 2026-03-09, until 2026-03-11."],
      ["See yesterday's build. Today is the day.", "See 2026-03-09's build. 2026-03-10 is the day."],
      [
        "Merged two weeks ago, the day before yesterday, last night.",
        "Merged on 2026-02-24, on 2026-03-08, on the night of 2026-03-09.",
      ],
      [
        "Filed last Friday, last week, last month, last year.",
        "Filed on 2026-03-06, in the week of 2026-03-02, in 2026-02, in 2025.",
      ],
      ["It ran 2 hours ago.", "It ran around 2026-03-10 10:00."],
    ],
    finds: ["It was ⟦a couple of days ago⟧, or ⟦twenty-one days ago⟧."],
  },
);

test("the reason gives today's date", async () => {
  expect((await reviewer({ check: "relative-time" })("yesterday")).findings[0]?.message).toContain(
    "Today is 2026-03-10.",
  );
});

describeRule(
  "times that date nothing",
  { check: "relative-time", action: "fix" },
  {
    leaves: [
      "How can I help you today?",
      "## Later (next month)",
      "- Next week: the API",
      "Today (3 March) it ran.",
      "Created 2026-03-07 (3 days ago).",
      "Click the Today button.",
      "Today the parser reads one file.",
    ],
  },
);
