import { ASK_ALONE, ASK_FIRST, ONLY_WHEN_ASKED, UNLESS_ASKED, WITHOUT_APPROVAL } from "./approval";
import { anywhere, CODE, groupsOf, NEVER, pattern, whole } from "./phrases";
import { isImperative, plainVerb } from "./verbs";

/** Whether a clause forbids or requires something, and what. */
export interface Demand {
  /** `ask` forbids it without the user's approval, and `unless-asked` also accepts a prompt that asks for it. */
  readonly mood: "forbid" | "ask" | "unless-asked" | "require";
  /** The clause without its mood, reasons and asides. A recogniser must understand all of it. */
  readonly body: string;
  /** Of "use A, not B", the part "use A". */
  readonly preferred?: string;
}

const OPENING_WORDS = pattern`
  please|and|but|so|also|just|absolutely|strictly|again|seriously|important|critical|no(?=,)|remember(?: to|(?=[,:]))|always|
  I (?:said|told you|asked you)(?: to)?|I (?:want|need|expect) you to|
  (?:you|we|claude|agents?|the agent)(?= (?:${NEVER}|always|must|should|only|use|prefer|follow)\b)|I(?= (?:use|prefer) )|
  (?:must|should)(?! ?(?:not|never|n't))|(?:make|be) sure (?:to|you)|ensure you|(?:never|do not|don'?t) (?:forget|fail|neglect) to`;
const OPENING = new RegExp(`^(?:${OPENING_WORDS}[,:]? )+`, "i");
const EMPHASIS_WORDS = pattern`
  ever|at all|please|whatsoever|under any circumstances?|for any reason|no matter what|no exceptions?|period|full stop|at all times|in all cases|at all costs|
  anymore|again|here|entirely|completely|(?:in|for|on) (?:this|the|all|any|my) (?:repo(?:sitory)?|project|codebase|machine)s?`;
const EMPHASIS = new RegExp(`(?:,? ${EMPHASIS_WORDS})+$`, "i");

const NEGATED = whole`(?:${NEVER}|not to|I (?:hate|dislike|(?:don't|do not|never) (?:want|like)(?: you to| to see)?)),? (?:(?:try|attempt) to |ever )?(.+)`;
const BANNED = pattern`(?:(?:strictly|absolutely|completely) )?(?:forbidden|prohibited|banned|disallowed|blocked|off the table|(?:not|never) (?:allowed|permitted|acceptable))`;
const FORBIDDEN = whole`(.+?) (?:is|are) ${BANNED}( .+)?`;
const FORBIDDEN_ALONE = whole`never|${BANNED}`;
const OFF_LIMITS = whole`(.+?) (?:is|are) (?:strictly )?(?:off[- ]limits|read-only)|leave (.+?) (?:alone|untouched)|(?:stay out of|hands off) (.+)|treat (.+?) as read-only`;
const PASSIVE = whole`(.+?) (?:(?:must|should|may) (?:not|never) be|(?:must|should)n't be|(?:is|are) (?:not|never) to be) (manually )?([\w-]+)( .+)?`;
const MUST_NOT_HAVE = whole`(.+?) (?:must|should) (?:not|never) (contain|include|have|use|mention) (.+)`;
const FREE_OF = whole`keep (.+?) (?:free (?:of|from) (.+)|(\w+)[- ]free)`;
const OUT_OF = whole`keep (.+?) out of (.+)`;

const CHOOSES = pattern`(?:this|the) (?:project|repo\w*) uses|uses?|run|prefer|favou?r|say|write|call (?:it|them)|stick (?:to|with)`;
const RATHER = pattern`instead of|rather than|in place of|over|(?:and |but )?not|never`;
const INSTEAD_OF = whole`(${CHOOSES} .+?),? ${RATHER} (?:using |running |calling |use )?(.+)|(prefer \S+) to (\S+)|(\S+), not (\S+)|(${CODE}) (?:instead of|over) (.+)`;
const INSTEAD_FIRST = whole`instead of (?:using |running )?(.+?), (${CHOOSES} .+)`;
const HEDGE = anywhere`when|if|where|unless|in|for(?! (?:all|every|package|dependenc|install|python|search))`;
const OBLIGATION = anywhere`^(?:before|only|after)|must|should|always|only|before|^(?:this|the) (?:project|repo\w*) (?:uses|follows)`;

/** `previous` is the clause before it in its sentence. */
export function demandOf(written: string, previous?: string): Demand | undefined {
  const clause = written.replace(OPENING, "").replace(EMPHASIS, "").replace(/,$/, "");
  const forbidden = groupsOf(NEGATED, clause)[0] ?? forbiddenByStatement(clause);
  if (forbidden) return prohibition(/^never /i.test(clause) ? withVerbOf(previous, forbidden) : forbidden);
  if (previous && FORBIDDEN_ALONE.test(clause)) return { mood: "forbid", body: previous };
  if (previous && ASK_ALONE.test(clause)) return { mood: "ask", body: previous };

  const [afterAsking] = groupsOf(ASK_FIRST, clause);
  if (afterAsking) return { mood: "ask", body: afterAsking };
  const [whenAsked] = groupsOf(ONLY_WHEN_ASKED, clause);
  if (whenAsked) return { mood: "unless-asked", body: whenAsked };

  const [preferred, rejected] = INSTEAD_FIRST.test(clause)
    ? groupsOf(INSTEAD_FIRST, clause).reverse()
    : groupsOf(INSTEAD_OF, clause);
  if (preferred && rejected && !HEDGE.test(preferred.replace(/`[^`]*`|"[^"]*"/g, "")))
    return {
      mood: "forbid",
      body: `${/^(?:say|write|call)/i.test(preferred) ? "say" : "use"} ${rejected}`,
      preferred,
    };
  if (/\bI said \S+$/i.test(written)) return { mood: "require", body: `use ${clause}` };
  const isDemand = OPENING.test(written) || isImperative(clause) || OBLIGATION.test(clause);
  return isDemand ? { mood: "require", body: clause } : undefined;
}

function prohibition(written: string): Demand {
  const forbidden = written.replace(/^(proactively|automatically|manually|directly) (.+)/i, "$2 $1");
  const [unapproved] = groupsOf(WITHOUT_APPROVAL, forbidden);
  let [body, isOnRequest] = [unapproved ?? forbidden, false];
  // "Automatically unless asked" says it twice.
  for (let rest; (rest = groupsOf(UNLESS_ASKED, body)[0]); isOnRequest = true) body = rest;
  return {
    mood: unapproved ? "ask" : isOnRequest ? "unless-asked" : "forbid",
    body: body.replace(EMPHASIS, ""),
  };
}

/** In "Use pnpm for scripts, never npm", the verb is that of the clause before. */
function withVerbOf(previous: string | undefined, forbidden: string): string {
  if (previous === undefined || isImperative(forbidden) || /^`\S+ [^`]+`/.test(forbidden)) return forbidden;
  if (/^with /i.test(forbidden) && /\b(?:install|manage|run)\b/i.test(previous))
    return forbidden.replace(/^with/i, "use");
  const [verb = ""] = previous.replace(OPENING, "").split(" ");
  return isImperative(verb) && !/^prefer/i.test(verb) ? `${verb} ${forbidden}` : forbidden;
}

/** What a statement such as "`sudo` is not allowed" forbids, as a verb and its object. */
function forbiddenByStatement(clause: string): string | undefined {
  const [, subject, manually, participle = "", rest = ""] = PASSIVE.exec(clause) ?? [];
  if (subject)
    return `${plainVerb(participle) ?? participle} ${subject}${manually ? " manually" : ""}${rest}`;
  const [place, verb, thing = ""] = groupsOf(MUST_NOT_HAVE, clause);
  if (place) return `${verb === "mention" ? verb : "include"} ${thing} in ${place}`;
  const [holder, content] = OUT_OF.test(clause)
    ? groupsOf(OUT_OF, clause).reverse()
    : groupsOf(FREE_OF, clause);
  if (holder && content) return `include ${content} in ${holder}`;
  const [file] = groupsOf(OFF_LIMITS, clause);
  return file ? `touch ${file}` : groupsOf(FORBIDDEN, clause).join("") || undefined;
}
