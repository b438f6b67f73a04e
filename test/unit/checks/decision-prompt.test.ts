import { describeRule } from "../../support/cases";

describeRule(
  "decision-prompt",
  { check: "decision-prompt" },
  {
    finds: [
      "Both work. ⟦Should I do X or Y?⟧",
      "⟦Would you like me to:⟧\n\n1. Patch it\n2. Rewrite it",
      "⟦Which one do you want?⟧\n\n- **A:** fast\n- **B:** small\n\nI lean towards A.",
      "⟦Do you want `jest` or `vitest`?⟧ Let me know!",
    ],
    leaves: [
      "Tabs or spaces? I kept the tabs.",
      "Want me to add tests?",
      "Let me know if you have questions or concerns.",
      "Could you paste the log or a screenshot?",
      "Done.\n\n```\nKeep or drop?\n```",
    ],
  },
);

describeRule(
  "no choice",
  { check: "decision-prompt" },
  {
    leaves: [
      "Saved. Let me know if you'd like to rename it or add fields!",
      "Did it fail on the first run or the second?",
    ],
  },
);
