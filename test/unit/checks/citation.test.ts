import { describeRule } from "../../support/cases";

const CLAIM = "Studies show that most outages come from config";

describeRule(
  "citation",
  { check: "citation" },
  {
    finds: [`I fixed it. ⟦${CLAIM}.⟧`, "See https://a.test.\n\n⟦Go is 3x faster than Python.⟧"],
    leaves: [
      `${CLAIM} ([report](https://a.test)).`,
      `From memory: ${CLAIM}.`,
      "The build is now 40% faster.",
      "Coverage rose to 91% of lines.",
      `> ${CLAIM}.`,
    ],
  },
);

describeRule(
  "marker",
  { check: "citation", marker: "[citation needed]" },
  {
    fixes: [
      [
        `${CLAIM}. Go is 3x faster than Python.`,
        `${CLAIM} [citation needed]. Go is 3x faster than Python [citation needed].`,
      ],
    ],
  },
);

describeRule(
  "the session's own work",
  { check: "citation" },
  {
    leaves: [
      "No API_URL found.",
      "The recent commits show a rewrite.",
      "The regression was introduced in v2.3 of the parser.",
      "The safest approach is a lock.",
      "The suite went from 209s → 48s (4x faster).",
      "That is a much larger change than you asked for.",
      "The old branch was abandoned.",
    ],
  },
);
