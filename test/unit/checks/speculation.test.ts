import { describeRule } from "../../support/cases";

describeRule(
  "speculation",
  { check: "speculation" },
  {
    finds: [
      "I read the log. ⟦It is **probably** a race.⟧",
      "⟦This should fix it.⟧",
      "Inference: a race.\n\n⟦I suspect the cache too.⟧",
    ],
    leaves: [
      "Inference: it is probably a race.",
      "It might be a race, but I have not verified this.",
      "You may want to pin it. The header must be set.",
      'The comment says "probably fine".\n\n```\n// probably\n```',
    ],
  },
);

describeRule(
  "hedges that guess at nothing",
  { check: "speculation" },
  {
    leaves: [
      "The port might be taken. Let me check.",
      "The value might be null, so I added a guard.",
      "That is probably fine.",
      "The cleanest fix is probably a lock.",
      "A checkpoint might have several commits.",
      "You'll likely need a key.",
      "## Should Fix",
    ],
  },
);
