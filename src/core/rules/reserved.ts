// Names that the rule file's format holds for features that Copydesk does not have yet. Using one is a
// warning and not a mistake, but it is never silent: nobody should rely on a rule that does not run.

export const RESERVED = {
  fileKeys: ["nudges"],
  assistKeys: [
    "history",
    "complete",
    "predict",
    "expand",
    "normalize",
    "debounce_ms",
    "language",
    "tickets",
    "budget",
  ],
} satisfies Record<string, string[]>;
