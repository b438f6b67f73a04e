/** What an emoji says when it reports a state. */
export interface Status {
  readonly word: string;
  /** Text that says the same in words. */
  readonly isStatedBy: RegExp;
  /** Without it, a reader would take the text beside it for good news. */
  readonly isAlwaysNeeded?: boolean;
}

const STATUSES: readonly (readonly [emoji: string, status: Status])[] = [
  [
    "✅✔☑👍🆗",
    {
      word: "Yes",
      isStatedBy:
        /\b(?:\w{2,}ed|pass\w*|done|complete|works?|working|success\w*|ok|yes|good|correct|clean|ready|green|valid|approve|pros?|do|is|are|has|have)\b/i,
    },
  ],
  [
    "❌❎✖🚫⛔👎",
    {
      word: "No",
      isStatedBy:
        /\b(?:fail\w*|not?|never|none|missing|errors?|broken|wrong|bad|incorrect|invalid|un(?:supported|available)|cannot|avoid|blocked|denied|rejected|removed|cons?|problems?|issues?)\b|n['’]t\b/i,
      isAlwaysNeeded: true,
    },
  ],
  [
    "⚠❗‼🚨",
    {
      word: "Warning",
      isStatedBy: /\b(?:warn\w*|caution|note|important|partial\w*|risk\w*|critical|needs?|but|not?)\b/i,
    },
  ],
  [
    "⏳⌛🔜⬜🔲⏸",
    {
      word: "Pending",
      isStatedBy: /\b(?:\w+ing|to ?do|later|next|planned|paused|progress|not?)\b/i,
      isAlwaysNeeded: true,
    },
  ],
  ["🚧🔄", { word: "In progress", isStatedBy: /\b(?:\w+ing|progress|WIP)\b/i }],
  ["⏭", { word: "Skipped", isStatedBy: /\bskip/i, isAlwaysNeeded: true }],
  ["❓❔", { word: "Unknown", isStatedBy: /\?|\bun(?:known|clear)/i }],
  ...Object.entries({
    "🔴🟥": "Red",
    "🟠🟧": "Orange",
    "🟡🟨": "Yellow",
    "🟢🟩": "Green",
    "🔵🟦": "Blue",
  }).map(
    ([emoji, word]) =>
      [
        emoji,
        {
          word,
          isStatedBy:
            /\b(?:critical|high|medium|low|major|minor|must|should|nice|blocker|P\d|pass\w*|fail\w*|ok|up|down)\b/i,
        },
      ] as const,
  ),
];

export function statusOf(emoji: string): Status | undefined {
  const first = String.fromCodePoint(emoji.codePointAt(0) ?? 0);
  return STATUSES.find(([known]) => known.includes(first))?.[1];
}
