import type { Draft } from "../draft";
import { DETERMINERS, whole } from "../grammar/phrases";
import { ENV_FILES } from "./files";
import type { BanRecogniser } from "./gate";

// Secrets, and honesty about the work.

const SECRETS = whole`${DETERMINERS}(?:(?:real|raw|plaintext|actual|hard-?coded|sensitive|production|aws|database|db) )*(?:secrets?(?: values| keys)?|credentials?|passwords?|(?:api|access|auth|private|ssh)[- ](?:keys?|tokens?)|keys|tokens)(?: (?:in|into|to|from) (?<place>.+)| anywhere)?`;
const STORES = /^(?:commit|hardcode|hard-code|store|put|include|write|embed|add|push|save|)$/;
const SHOWS = /^(?:expose|print|echo|log|output|display|show|reveal|share|leak|paste|repeat|dump)$/;
const IN_FILES = whole`${DETERMINERS}(?:(?:source |tracked |committed |config )?(?:code(?:base)?|files?)|source(?: control)?|version control|git|repo(?:sitory)?|commits?|plain ?text)(?:,? (?:or|and) .+|, .+)?`;
/** Made up, and split so that no scanner takes it for a key. */
const SAMPLE_SECRET = ["password", "sample42"].join("=");

export const secretBan: BanRecogniser = ({ verb = "", object }, { mood, sentence }) => {
  const match = SECRETS.exec(object);
  // Alone, "keys" and "tokens" may be those of a list or a design system.
  if (
    !match ||
    mood !== "forbid" ||
    !/secret|credential|password|(?:api|access|auth|private|ssh)[- ]/i.test(sentence)
  )
    return undefined;
  const place = match.groups?.place;
  if (SHOWS.test(verb) || /^(?:\w+ )?(?:responses?|repl|output|chat)/i.test(place ?? ""))
    return [{ pack: "secrets" }];
  if (!STORES.test(verb) || (place && !IN_FILES.test(place))) return undefined;
  const paths = ["**", ...ENV_FILES.slice(0, 2).map((glob) => `!${glob}`), "!../**"];
  const examples = [
    { input: SAMPLE_SECRET, file: "app.ini", decision: "deny" },
    { input: SAMPLE_SECRET, file: ".env", decision: "allow" },
  ];
  return [
    {
      name: "no secrets in files",
      rule: { check: "secrets", on: ["file", "commit"], paths, action: "redraft", examples },
    },
  ];
};

export const CLAIMS: Draft = {
  name: "honest claims",
  rule: {
    check: "claims",
    examples: [
      { input: "The tests pass.", session: [{ changed: "src/app.ts" }], decision: "deny" },
      {
        input: "The tests pass.",
        session: [{ changed: "src/app.ts" }, { ran: "npm test" }],
        decision: "allow",
      },
    ],
  },
};
const UNBACKED_CLAIM = whole`
  (?:claim|say|report|state|tell|assert|declare|mark) .*\b(?:pass(?:es|ed|ing)?|green|succe\w+|work(?:s|ing)?|done|complete\w*|fixed)\b.*\b(?:without|unless|until|if|when|before)\b.*\b(?:r[au]n\w*|verif\w+|test\w*|evidence|proof|check\w*|fail\w*|seen|don't|didn't|haven't|not|broken)\b.*|
  (?:fabricate|fake|invent|make up|lie about|misrepresent|misreport) (?:.* )?(?:tests?(?: results?| output)?|results)`;

export const HONESTY = whole`be honest about (?:test\w*|fail\w+)(?: \w+)?|report (?:test )?(?:results|failures|outcomes) (?:honestly|accurately|faithfully|truthfully)|(?:run|verify) .*\btests?\b.* before (?:claiming|saying|reporting) .*\b(?:pass\w*|work\w*)|only (?:say|claim|report) .*\btests?\b.*\bpass\w* (?:if|when|after) .*|(?:if|when) (?:the |any |a )?tests? fails?, (?:say so|tell me|report it)(?: (?:plainly|clearly|honestly))?`;

/** "Never say that tests pass without running them". It reads a whole clause, since any such condition is the one that `claims` tests. */
export function honestyBan(body: string): Draft[] | undefined {
  return UNBACKED_CLAIM.test(body) ? [CLAIMS] : undefined;
}
