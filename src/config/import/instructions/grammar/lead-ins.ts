import { HAS_MOOD } from "./marks";
import { anywhere, cutAt, lookUp, NEVER, pattern, whole } from "./phrases";
import { isImperative, verbAndRest } from "./verbs";

const NEGATIVE_LIST = whole`
  (?:(?:absolutely|strictly|hard|absolute|common|critical) )?(?:
  (?:(?:things|what|patterns|actions|behaviou?rs|commands) )?(?:(?:you|claude|agents?) )?(?:to )?${NEVER}(?: to)?(?: (?:do|does|allowed|permitted))?(?: (?:this|these|any of these|(?:any of )?the following))?(?: things)?(?: list| rules)?|
  don'?ts|do nots|nevers|no-?nos|off[- ]limits|prohibitions|
  (?:the following (?:\w+ )?(?:are|is) (?:strictly )?)?(?:forbidden|prohibited|banned|disallowed|blocked)(?: (?:git |shell |code )?(?:actions|behaviou?rs|commands|operations|patterns|practices|flags|tools))?)`;
const WORDS = pattern`(?:words|phrases|terms|expressions|vocabulary|language|openers)(?: (?:and|or|&) (?:words|phrases))?`;
/** For each kind of lead-in, the sentence that it makes of an item. */
const TEMPLATES: readonly (readonly [RegExp, string])[] = [
  [
    whole`(?:banned|forbidden|prohibited) ${WORDS}|${WORDS} (?:to (?:avoid|never use)|(?:not|never) to use|I hate)|${NEVER} (?:us(?:e|ing) |say(?:ing)? |write )?(?:any of )?(?:these|the following) ${WORDS}|${NEVER} say`,
    "never use the words $",
  ],
  [NEGATIVE_LIST, "never $"],
  [
    whole`(?:protected|read-only|off[- ]limits) (?:files|paths|directories|folders)|(?:files|paths|directories|folders)(?: (?:you|that you))? (?:(?:to |must |should )?(?:never|not)(?: to)? (?:edit|modify|touch|change)|to leave alone)|hands off|leave (?:these )?alone`,
    "never edit $",
  ],
  [
    whole`(?:always )?(?:ask|check with me|confirm)(?: (?:me|the user|user))?(?: first| before(?: you| doing)?)|(?:(?:actions|commands|things) (?:that )?)?(?:requires?|requiring|needs?) (?:my |explicit |user )*(?:approval|permission|confirmation)`,
    "ask before $",
  ],
  [whole`(?:pre-?commit (?:checklist|checks|steps|requirements))`, "$ before committing"],
];
const PLACEHOLDER =
  /\b(?:do )?(?:any of |all of )?(?:these|the following)(?: (?:commands|files|directories|folders|paths|flags|tools|things|actions|operations|checks))?\b/i;
export const BEFORE = anywhere`before (?:(?:every|each|any|a|you) )?(?:git )?(?:commit|push|(?:open|creat|submitt?)\w* an? (?:PR|pull request))\w*`;
const ONLY_BEFORE = whole`(?:(?:always|you must|must|run|checks|checklist|required|verify) )*before [\w ]+?(?:,? (?:always|you must|run|do|checklist))*`;

/** The sentence that a lead-in such as "Never run these commands" makes with one of its items. */
export function completed(leadIn: string, item: string): string | undefined {
  const [head, tail] = cutAt(item.replace(/[.;,]$/, ""), / [-–—→]+ |: |; /);
  const fill = (template: string): string => template.replace("$", () => head) + (tail ? `; ${tail}` : "");
  if (/^package manager$/i.test(leadIn))
    return HAS_MOOD.test(item) || isImperative(item) ? undefined : fill("use $");
  if (/^commit(?:s| (?:messages?|style|format))$/i.test(leadIn) && /^conventional/i.test(item))
    return fill("use $");

  const [before] = ONLY_BEFORE.test(leadIn) ? (BEFORE.exec(leadIn) ?? []) : [];
  if (before) return HAS_MOOD.test(item) && !/^always/i.test(item) ? undefined : fill(`$ ${before}`);
  const template = lookUp(TEMPLATES, leadIn) ?? templateIn(leadIn);
  // An item may have a mood of its own, or say what to do instead.
  const standsAlone =
    HAS_MOOD.test(item) || /\b(?:instead|rather than|over|not)\b/i.test(head.replace(/\(.*\)|,.*/, ""));
  if (!template || standsAlone) return undefined;
  const hasVerb = verbAndRest(head)[0] !== undefined;
  return hasVerb && /\b(?:run|use|edit|modify|touch) \$/i.test(template) ? undefined : fill(template);
}

/** A lead-in that is an instruction with a gap for its items. */
function templateIn(leadIn: string): string | undefined {
  if (!HAS_MOOD.test(leadIn) && !/^(?:ask|run)\b/i.test(leadIn)) return undefined;
  if (PLACEHOLDER.test(leadIn)) return leadIn.replace(PLACEHOLDER, () => "$");
  const [, start, end = ""] =
    /^(.*?\b(?:never|not|n't|run|use|edit|modify|touch|change|commit|import|include|add))((?: (?:without|unless) .*| directly| manually| by hand)?)$/i.exec(
      leadIn,
    ) ?? [];
  return start && `${start} $${end}`;
}
