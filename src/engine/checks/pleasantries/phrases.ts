// What Claude says for politeness alone. Each pattern reads a sentence with straight apostrophes and no markup.

const join = (...patterns: readonly (RegExp | string)[]): string =>
  `(?:${patterns.map((pattern) => (typeof pattern === "string" ? pattern : pattern.source)).join("|")})`;
const atStart = (source: string): RegExp => new RegExp(`^${source}`, "i");

const FINE = join(
  /(?:(?:really|very|such an?|another) )?(?:good|great|excellent|fantastic|brilliant|wonderful|nice|fair|valid|smart|sharp|insightful|interesting|astute|perfect|sound)/,
);
const REMARK = join(
  /(?:question|point|catch|idea|call|observation|suggestion|thinking|instinct|insight|eye|find|spot|feedback|choice|concern|clarification|plan)s?/,
);
const INTENSIFIER = "(?:absolutely|completely|totally|entirely|exactly|quite|definitely|so|100%)";
const YOU_ARE = "you(?:'re| are| were)";
const RIGHT = `${YOU_ARE} (?:${INTENSIFIER} )?(?:right|correct|spot on)`;
const SIGH = "(?:(?:ah|oh|ooh|yes|yeah|hmm)[,!]? )?";

export const PRAISE = atStart(
  SIGH.replace("|yes|yeah", "") +
    join(
      `(?:(?:that|this|those|these)(?:'s| is| are) |what |all |both )?(?:an? )?${FINE} (?:\\w+al )?${REMARK}(?: on (?:both|all)(?: \\w+)?| there)?`,
      `you(?:'ve| have)? (?:raised?|make|made|bring up|have) (?:an? |some )?${FINE} ${REMARK}`,
      `${RIGHT}(?: to (?:ask|question|challenge|flag|push back(?: on)?|point|call|be (?:concerned|s[kc]eptical|suspicious))(?: (?:about )?(?:that|this|it)| for clarification)?(?: out)?| about (?:that|this)| again)?`,
      /(?:thanks|thank you) for (?:catching|pointing|flagging|spotting) (?:that|this|it)(?: out)?/,
      /(?:thanks|thank you) for (?:the|your) (?:clarification|correction|patience|feedback)s?|well spotted|spot on|(?:absolutely|exactly) right|I love (?:that|this) idea/,
    ),
);
/** What follows is the fact itself. */
export const PRAISE_BEFORE_FACT = atStart(
  `${SIGH}${RIGHT} that (?!.*\\b(?:and that|but|though|although)\\b)`,
);
/** The praise holds a fact that cannot stand without it, so only its adverb can go. */
export const STRONG_AGREEMENT = new RegExp(`(?<=\\b${YOU_ARE} )${INTENSIFIER}(?= (?:right|correct)\\b)`, "i");

export const CHEER = atStart(
  SIGH.replace("|yes|yeah", "") +
    join(
      /(?:good|great|excellent|fantastic|wonderful) (?:news|progress|work|job|stuff|summary|overview|analysis|research|context|pattern|start)/,
      /perfect|great|excellent|awesome|fantastic|wonderful|brilliant|amazing|beautiful|nice|good|cool|sweet|interesting/,
      /I(?:'d| would) (?:be (?:happy|glad|delighted)|love) to help(?: you)?(?: with (?:that|this))?|happy to help/,
    ),
);
/** Before anything else, these words answer a question. */
export const EAGER_YES = atStart(
  "(?:sure(?: thing)?|certainly|absolutely|of course|definitely)(?=[\\s!.,—–-]+(?:I'll|I will|I'd be|I can help|let me|let's|here))",
);

export const APOLOGY = atStart(
  SIGH +
    join(
      /I (?:do |sincerely |truly )?apologi[sz]e|(?:I(?:'m| am) )?(?:so |really |very |truly )?sorry|(?:my )?(?:sincere )?apologies/,
    ) +
    /(?: (?:for|about) (?:(?:the|that|this|any|my) (?:earlier |previous )?(?:confusion|mistake|error|oversight|misunderstanding|inconvenience|trouble|frustration|delay|mix-up|noise|detour)s?(?: (?:earlier|there|(?:this|that|I) (?:may have |has )?caused))?|(?:(?:missing|overlooking|not catching) )?(?:that|this)(?: earlier)?))?/
      .source,
);

const TELL_ME =
  "(?:(?:please|just|do|and) )*(?:let me know|feel free to (?:ask|let me know|reach out)|don't hesitate to (?:ask|let me know|reach out)|say the word|ping me|shout|ask)";
/** Words that name nothing in particular. An offer made of these alone is empty. */
const GENERAL_WORDS = new Set(
  `a about add additional adjust adjusted adjustment adjustments again along an and any anything are arise as aspect assist
  assistance be better can change changed changes clarification clarified clarify come comes concerns d deeper detail details
  different discuss dive do does elaborate else encounter expand explain explained explanation explore feedback for further
  get go goes have help helpful helps hit how i if in information into is issue issues it know like ll look looks m make me
  modifications modify more need needed needs next now of on or other part parts problem problems question questions refine
  refinements run s see something specific that the there these things think this thoughts to today trouble tweak tweaked
  tweaks unclear up want way what with work works would you your`.split(/\s+/),
);
const GENERAL_OFFERS = [
  `${TELL_ME}(?: (?:if|whether|how|what|with|should) (.*))?`,
  `(?:if|should) (.*), ${TELL_ME}`,
  "(?:is there )?anything (?:else|more)(.*)",
  "(?:do you )?(?:need|want) (?:anything|any other|help with anything)(.*)",
  "(?:would you like|do you want|want) me to (.*\\b(?:anything|any|further|more)\\b.*)",
  "what (?:else )?(?:would you like|do you want|can I|should (?:I|we))(.* next)",
  "(?:I(?:'m| am) )?(?:here|happy|glad) to (help.*|answer any.*)",
  "(?:I )?hope (?:this|that|it) (helps.*)",
  "happy \\w+ing|good luck|enjoy|what's next",
].map((source) => new RegExp(`^(?:${source})[.!?]*$`, "i"));

export function isEmptyOffer(sentence: string): boolean {
  return GENERAL_OFFERS.some((offer) => {
    const match = offer.exec(sentence);
    const words = match?.[1]?.toLowerCase().match(/[\p{L}\p{N}\ufffc]+/gu) ?? [];
    return match !== null && words.every((word) => GENERAL_WORDS.has(word));
  });
}

const IF_WANTED =
  "if you(?:'d| would)? (?:like|want|prefer|wish)|if (?:that(?:'s| is| would be) )?(?:helpful|useful|needed)";
const OFFERS_MORE = new RegExp(
  `^${join(
    /(?:(?:would|do) you (?:also )?(?:like|want)|want) (?:me to|an?|help) .*\?/,
    `${TELL_ME} if you(?:'d| would)? (?:also )?(?:like|want|need|have) .*`,
    /(?:shall|should) I (?:also .*|.* (?:too|as well))\?/,
    `(?:${IF_WANTED}), I (?:can|could) .*`,
    `(?:I (?:can|could)|(?:I'm |I'd be )?happy to) .*(?:${IF_WANTED})[.!]*`,
  )}$`,
  "i",
);
/** The work waits for the answer, or the sentence holds a fact of its own. */
const MUST_STAY =
  /\b(?:proceed|go ahead|continue|start|begin|implement|apply|fix|delete|remove|drop|reset|revert|overwrite|force|merge|deploy|publish|release|migrate|(?:make|try|do) (?:that|this|these|those|it)|instead|first|before|because|since|which|so|but|otherwise|unless)\b|[\d\ufffc:;(—–]| - /i;
const LONGEST_OFFER = 25;

/** An offer of more work, which the user can as well ask for. */
export function isFollowUpOffer(sentence: string): boolean {
  const isChoice = sentence.endsWith("?") && /\bor\b(?! (?:\w+ ){0,3}any)/.test(sentence);
  return (
    OFFERS_MORE.test(sentence) &&
    !isEmptyOffer(sentence) &&
    !isChoice &&
    !MUST_STAY.test(sentence) &&
    sentence.split(" ").length <= LONGEST_OFFER
  );
}
