import type { JsonObject } from "../../../../engine/json";
import type { Topic } from "../grammar/context";
import {
  cutAt,
  DETERMINERS,
  lookUp,
  membersOf,
  understandAll,
  whole,
  withoutTicks,
} from "../grammar/phrases";

/** Where a text is written. */
export type Place = Exclude<Topic, "tests" | "product"> | "comments";

const EVERYWHERE: readonly Place[] = ["reply", "commit", "code", "docs"];
const PLACES: readonly (readonly [RegExp, readonly Place[]])[] = [
  [
    whole`(?:chat )?(?:responses?|repl(?:y|ies)|answers?|chat|conversations?|messages to me|communications?|outputs?|prose|text|writing|explanations?|summaries)`,
    ["reply"],
  ],
  [
    whole`(?:git )?(?:commits?|PRs?|pull requests?|PR/issue|MRs?|issues?|github)(?: (?:messages?|descriptions?|bod(?:y|ies)|titles?|comments|subjects?|footers?|trailers?|history))?|descriptions?|git`,
    ["commit"],
  ],
  [whole`(?:code )?comments?|docstrings`, ["comments"]],
  [
    whole`(?:(?:source|generated|committed|new|production) )?code(?:base)?|source(?: files)?|scripts`,
    ["code"],
  ],
  [whole`docs?|documentation|readmes?|markdown(?: files)?|documents`, ["docs"]],
  [whole`files`, ["code", "docs"]],
  [whole`anywhere(?: else)?|(?:anything|text|prose) you write|anything|everything|everywhere`, EVERYWHERE],
];

/** Takes "in commits or code" from a phrase. Undefined if it names a place that is not known. */
export function withoutPlaces(phrase: string): { rest: string; places?: Place[] } | undefined {
  const [rest, named] = cutAt(
    phrase,
    / (?:in|to|from|on|for|into|inside|when writing) | (?=anywhere|everywhere)/i,
  );
  if (named === undefined) return { rest };
  const members = membersOf(withoutTicks(named).replace(/^anywhere in /i, ""));
  const places = members.map((member) =>
    lookUp(PLACES, member.replace(new RegExp(`^(?:in )?${DETERMINERS}`, "i"), "")),
  );
  // An unknown place beside known ones only adds to them, unless it is long enough to hold a condition.
  const isClear = understandAll(
    members,
    (member) => (places[members.indexOf(member)] ?? member.split(" ").length <= 2) || undefined,
  );
  const known = [...new Set(places.flatMap((each) => each ?? []))];
  return isClear && known.length > 0 ? { rest, places: known } : undefined;
}

/** The places that a sentence names, or else the one that its section is about. */
export function placesFor(
  named: readonly Place[] | undefined,
  topic: Topic | undefined,
): readonly Place[] | undefined {
  return named ?? (topic === "product" || topic === "tests" ? undefined : [topic ?? "reply"]);
}

/** The keys that put a rule on a place, and those that put an example there. */
export const KEYS_OF_PLACE: Readonly<
  Record<Place, { rule: JsonObject; example: (text: string) => JsonObject }>
> = {
  reply: { rule: {}, example: (input) => ({ input }) },
  commit: { rule: { on: ["commit"] }, example: (input) => ({ input }) },
  docs: { rule: { on: ["file"] }, example: (input) => ({ input, file: "README.md" }) },
  comments: { rule: { scope: "comments" }, example: (text) => ({ input: `// ${text}`, file: "app.js" }) },
  code: { rule: { scope: "comments" }, example: (text) => ({ input: `// ${text}`, file: "app.js" }) },
};
