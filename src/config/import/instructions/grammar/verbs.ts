/** The verbs with which instructions start. */
const VERBS = new Set(
  `access acknowledge add address adhere admit agree aim alter amend announce answer apologise apologize append apply ask assert assume attribute auto-commit avoid
  be begin break bring build bump bypass call capture catch change check choose circumvent cite claim clarify clean close code comment commit
  communicate compliment configure confirm consider consult continue convert copy cover create credit cut debug declare default define delegate delete deploy
  describe design disable discard display do document drop dump duplicate echo edit embed emit end enforce ensure escalate execute explain
  export expose extract fabricate fail fake favor favour fetch find finish fix flag flatter focus follow force force-push format generate get give go group guess hand-edit handle
  hard-code hardcode hedge hide ignore implement import include inline insert inspect install introduce invent investigate invoke issue keep kill launch lead leak leave let lie
  limit lint list load log look maintain make mark match mention merge minimise minimize mix mock modify move name note offer omit open optimise optimize output overwrite
  pass paste pause pick pin pipe place plan praise prefer prefix present preserve print prioritise prioritize proceed produce propose provide publish pull push put
  raise reach read rebase record refactor refer reference release rely remember remove rename repeat replace reply report request require reset respect respond restart restate
  return reuse reveal revert review rewrite run save say search send separate set share show sign skip solve speak specify speculate spell split squash stage start stash state stay stick stop store
  suggest summarise summarize suppress surface swallow switch tag take talk tell test think throw touch track treat trust try understand update upgrade use validate verify wait warn weaken wipe work wrap write`.split(
    /\s+/,
  ),
);
const IRREGULAR: Readonly<Record<string, string>> = {
  written: "write",
  rewritten: "rewrite",
  overwritten: "overwrite",
  made: "make",
  kept: "keep",
  left: "leave",
  shown: "show",
  lying: "lie",
};

/** The plain form of a verb such as "committing" or "edited". Undefined for a word that is no known verb. */
export function plainVerb(written: string): string | undefined {
  const word = written.toLowerCase();
  if (Object.hasOwn(IRREGULAR, word)) return IRREGULAR[word];
  const stem = word.replace(/(?:ing|ed)$/, "");
  const forms =
    stem === word ? [word] : [word, stem, `${stem}e`, stem.replace(/(.)\1$/, "$1"), stem.replace(/i$/, "y")];
  return forms.find((form) => VERBS.has(form));
}

/** A phrase's verb in its plain form, and the rest. "Committed code" starts with no verb. */
export function verbAndRest(phrase: string): [verb: string | undefined, rest: string] {
  const [first = "", ...rest] = phrase.split(" ");
  const verb = /[^e]ed$/i.test(first) && first.toLowerCase() !== "embed" ? undefined : plainVerb(first);
  return verb ? [verb, rest.join(" ")] : [undefined, phrase];
}

export function isImperative(phrase: string): boolean {
  return VERBS.has(/^[\w-]+(?![\w:-])/.exec(phrase)?.[0].toLowerCase() ?? "");
}
