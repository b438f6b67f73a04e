import { describeRule } from "../../support/cases";

describeRule(
  "light-format",
  { check: "light-format" },
  {
    fixes: [
      ["## Answer\n\nUse port 8080.", "Use port 8080."],
      ["## Changes\n- a\n## Next steps\n\n- b", "Changes:\n- a\n\nNext steps:\n\n- b"],
      ["Why?\n====\n\nIt leaks.", "Why?\n\nIt leaks."],
      ["## Summary", "Summary"],
      ["- **Fast:** yes\n- **Small**: no", "- Fast: yes\n- Small: no"],
    ],
    leaves: [
      "Do **not** run it twice.",
      "**Never** run it twice.",
      "```sh\n# a comment\n```",
      "> ## Quoted",
      `## Design\n\n${"word ".repeat(151)}`,
    ],
  },
);

describeRule(
  "with a limit",
  { check: "light-format", limit: 3 },
  { leaves: ["## Port\n\nUse port 8080 here."] },
);
