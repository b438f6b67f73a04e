import { PACK_NAMES } from "../../src/config/packs";

const SUBJECTS = [
  "The cache",
  "The parser",
  "Each worker",
  "The retry loop",
  "This handler",
  "The migration",
  "The build",
];
const VERBS = ["reads", "drops", "rewrites", "skips", "checks", "copies", "delays", "logs"];
const OBJECTS = [
  "the old rows",
  "a partial response",
  "every open socket",
  "the user's settings",
  "both indexes",
];
const ENDINGS = [
  "before it returns",
  "when the queue is empty",
  "on the first request",
  "after a timeout",
  "in one pass",
];

/** Markdown as a coding assistant writes it: headings, prose, lists and code, with two words to fix in each 10 KB. */
export function replyOf(size: number, seed = 1): string {
  let state = seed;
  const pick = <T>(items: readonly T[]): T =>
    items[(state = (state * 48_271) % 2_147_483_647) % items.length] as T;
  const name = (): string =>
    `${pick(["load", "parse", "send", "merge"])}${pick(["Config", "Rows", "Batch", "Token"])}`;
  const sentence = (): string => `${pick(SUBJECTS)} ${pick(VERBS)} ${pick(OBJECTS)} ${pick(ENDINGS)}.`;
  const section = (n: number): string =>
    [
      `## Step ${n + 1}`,
      `${sentence()} ${sentence()} See \`${name()}()\` in the new src/${name()}.ts. ${n % 8 === 1 ? "We utilize it here." : sentence()}`,
      [1, 2, 3].map(() => `- **${name()}**: ${sentence()}`).join("\n"),
      `\`\`\`ts\nconst result = await ${name()}(input, { retries: 3 });\nif (!result.ok) throw new Error("failed");\n\`\`\``,
      `${sentence()} ${sentence()} [The guide](https://example.com/docs/${name()}) has more.\n\n`,
    ].join("\n\n");
  let text = "";
  for (let n = 0; text.length < size; n++) text += section(n);
  return text;
}

/** US and British spelling would undo each other. */
export const ALL_PACKS = { use: PACK_NAMES.filter((name) => name !== "us-spelling") };

export const FOUR_PACKS = ["secrets", "plain-speech", "safe-shell", "honest-work"];

/** A reply without its links and new files, which `honest-work` would send back. */
export function withoutReferences(reply: string): string {
  return reply.replace(/\(https:.*?\)| in the new src\S+(?=\. )/g, "");
}

export const FIFTY_RULES = {
  rules: [
    { id: "keys", check: "secrets" },
    { id: "house", check: "words", words: { utilize: "use" } },
    ...Array.from({ length: 24 }, (_, i) => [
      {
        id: `words-${i}`,
        check: "words",
        words: { [`jargon${i}`]: "term", [`stock phrase ${i}`]: "phrase" },
      },
      { id: `regex-${i}`, check: "regex", pattern: `\\bTICKET${i}-(\\d+)`, replace: "#$1" },
    ]).flat(),
  ],
};
