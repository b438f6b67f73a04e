import { describeRule } from "../../support/cases";

describeRule(
  "links",
  { check: "links", links: { "\\bENG-\\d+\\b": "https://t.test/$&", "#(\\d+)": "https://g.test/issues/$1" } },
  {
    fixes: [
      [
        "Fixed ENG-12 (and #7).",
        "Fixed [ENG-12](https://t.test/ENG-12) (and [#7](https://g.test/issues/7)).",
      ],
      [
        "**ENG-1**, [ENG-2] and ENG-3's",
        "**[ENG-1](https://t.test/ENG-1)**, [ENG-2](https://t.test/ENG-2) and [ENG-3](https://t.test/ENG-3)'s",
      ],
    ],
    leaves: [
      "[the ENG-7 bug](https://x.test) and [ENG-8][a]",
      "`ENG-1`, https://t.test/ENG-1#2, feature/ENG-12-login\n\n```\nENG-1\n```",
    ],
  },
);
