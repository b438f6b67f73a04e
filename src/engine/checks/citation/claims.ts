import { anyOf } from "../heuristics";

// Sentences that state something about the world beyond the user's project.

const AUTHORITY = anyOf(
  /(?:a|one|the|recent|\d{4}) (?:\w+ ){0,3}(?:study|survey|paper|(?<=independent |industry |\d{4} )analysis|whitepaper|meta-analysis)\b[^.]{0,30}\b(?<!we |I )(?:found|shows?|showed|reported|put|concluded|measured|estimat\w+)|evidence (?:shows|suggests)/,
  /(?:spec|specification|(?<=the \w+ |the )standard|maintainers|vendor|community)\b(?: \w+){0,3} (?:defines?|leaves?|calls?|treats?|considers?|describes?|lists?|notes?|mentions?|prohibits?|announced|said|deprecated|plans? to|(?:is|are) (?:clear|explicit))\b|(?:officially|widely) (?:recommended|discouraged|unsupported|supported|deprecated)|considered (?:an? )?(?:best practice|harmful|anti-?pattern|insecure|broken|obsolete)/,
  /(?:stud(?:y|ies)|research(?:ers)?|surveys?|experts?|analysts?|scientists|cryptographers|statistics|(?:industry|published|independent|public|recent) (?:data|reports?|figures|results|tests|audits?|polls?|work)|benchmarks)\b(?! (?:agent|phase|doc|file|task|is|complete))[^.:]{0,30}\b(?:shows?|shown|showed|finds?|found|suggests?|agree|says?|recommends?|ranks?|indicates?|estimates?|puts?|reports?|warns?|confirms?|consider|links?|linked)\b/,
  /(?:the|official|its|their|\w+'s) (?:\w+ ){0,2}(?:docs|documentation|spec|specification|standard|manual|vendor|maintainers|authors|team) (?:\w+ly )?(?:says?|states?|recommends?|requires?|advises?|warns?|guarantees?|forbids?|mandates?|discourages?|promises?|claims?|allows?)\b/,
  /(?:guidelines|regulations?|regulators|the law|GDPR|HIPAA|PCI(?: DSS)?) (?:\w+ly )?(?:calls? for|requires?|says?|recommends?|mandates?|forbids?|gives?)\b/,
  /(?:per|according to) (?:the |a |an |one |recent |some )*(?:\w+ )?(?:docs|documentation|spec|study|studies|research|surveys?|experts|vendor|benchmarks)\b/,
  /(?:is|are|'s) (?:an? )?(?:(?:well[- ]|widely )known|well[- ](?:documented|established) (?:that|fact|problem|issue|limitation)|(?:widely|generally) (?:regarded|considered|accepted|used|adopted|reported))|(?:been|is|are) (?:shown|proven|known) to/,
);
const POPULARITY = anyOf(
  /(?:powers?|used by|runs on|adopted by|relied on by) (?:\w+ ){0,3}(?:most|majority|half|\d|thousands|Fortune)|the (?:dominant|leading|go-to) (?:\w+ ){0,2}(?:in|for|among)\b|dominates the\b|(?:the|a|industry|general) consensus (?:is|among)|across the industry|in the industry|worldwide|in the world/,
  /(?:fallen out of|gaining|losing|lost) (?:favou?r|ground|popularity|traction)|(?:adoption|usage|popularity) (?:has|is) (?:\w+ )?(?:doubl|tripl|grow|declin|fall|dropp)|everyone (?:\w+ )?(?:uses|has moved)/,
  /(?:the )?(?:average|typical|median) (?:\w+ ){0,3}(?:costs?|takes|spends|lasts|weighs|has|loses)\b|(?:number one|leading|top|most common) (?:cause|source|reason)s? of/,
  /(?:most|more|least) (?:popular|widely|common(?:ly)? used|downloaded|used)|de facto|industry[- ]standard|market (?:share|leader)|fastest[- ]growing|(?:weekly|monthly) downloads/,
  /(?:most|many|few|the majority of|half of|\w+ in \w+) (?:\w+ ){0,2}(?:companies|teams|developers|engineers|projects|organi[sz]ations|enterprises|people|websites|banks|startups)\b/,
  /ha(?:s|ve) (?:\w+ly )?(?:overtaken|displaced|superseded|become the)|nobody (?:\w+ )?uses|(?:millions|billions) of|of all (?:web|internet)|than all other|one (?:\w+ )?in (?:two|three|four|five|ten|twelve|twenty|\d+)\b/,
);
const HISTORY = anyOf(
  /(?:has been|was|were) (?:\w+ly )?(?:deprecated|discontinued|sunset|acquired|invented)\b|(?:dropped|ended|drops) support|stopped (?:supporting|receiving|shipping)|(?:as of|starting (?:with|in)|since) (?:version |v)?[A-Za-z.]* ?\d+(?:\.\d|\d\d\b(?!-)|,)|in (?:19|20)\d\d\b(?!-)/,
  /(?:deprecated|removed|introduced|added|released|dropped|discontinued|shipped|landed|stabili[sz]ed|acquired|founded|invented|created|launched|retired|began|moved|changed|became|switched|open-sourced|available|supported|default)\b[^.]{0,60}\b(?:in|since|as of|with) (?:\w+ ){0,2}(?:(?:19|20)\d\d\b|v?\d+\.\d|(?:version|API) \d)/,
  /end[- ]of[- ](?:life|support)|maintenance mode|no longer (?:maintained|supported)|since (?:19|20)\d\d\b/,
);
/** "Swift 5.5 introduced", "removed in Java 11". */
const VERSION_HISTORY =
  /\b[A-Z][\w.+#]* v?\d[\d.]* (?:\w+ )?(?:introduced|added|removed|dropped|deprecated|made|brought|shipped)\b|\b(?:deprecated|removed|introduced|added|dropped|stabili[sz]ed) in [A-Z][\w.+#]* ?\d/;
/** These happen to a project's own parts too, so they need a name as their subject. */
const NAMED_HISTORY =
  /(?:^|\s)(?!(?:The|It|This|That|Work)\b)[A-Z][\w.]+ (?:has been|was) (?:\w+ly )?(?:abandoned|archived|designed|developed)\b/;
/** A named product or company as the subject of a policy or a capacity. */
const VENDOR =
  /(?:^|, )(?!(?:The|It|This|That|Your|Each|You|User|We|But|No|Not|Both|All|Only|Also|Now|Tests?|Review\w*|Research\w*|Agent|Lint\w*|Build|Copilot|Cursor|CodeRabbit|Bugbot|CI)\b)[A-Z][\w.']+(?: [A-Z]\w+)? (?:\w+ly )?(?:advises|recommends|announced|estimates|mandates|requires all|guarantees|charges|bills|discourages|(?:says|reports|reported|found|warns|claims) that|(?:caps|limits|allows|retains|keeps|runs|serves|handles|processes|can \w+)\b[^.]*(?:\d|million|thousand))/;
const FIGURE = anyOf(
  /(?:cuts?|reduces?|improves?|increases?|boosts?|lowers?|raises?|saves?|costs?|drops?|loses?)\b[^.]{0,40}?(?:\d ?(?:%|percent)|by (?:half|a third)|(?:m|b)illion)|\$\d[\d.,]* ?(?:per|an?|\/|[mb]illion)/,
  /(?:is|are) (?:\w+ )?(?:faster|slower|cheaper|safer|lighter|more (?:secure|efficient|reliable|performant))\b[^.]* than|the (?:fastest|slowest|cheapest)\b(?! (?:way|fix|approach|option|path|route|solution|part|step))|(?<=[a-z] )beats [a-z]/,
  /\d[\d.]* ?(?:%|percent) (?:of (?!characters|lines|the (?:code|file|test|time))|\w+er\b|more|less|fewer)/,
  /(?:\d[\d.]*[x×]|times|twice|half|orders? of magnitude) (?:as \w+|\w{2,}(?<!aft|ov|und|eith|wheth)er\b|more|less|the (?:memory|time|size|speed|cost|price|throughput|latency|bandwidth|CPU|power))/,
  /(?:than|nearly|almost|about|over) (?:half|a third|a quarter|two thirds) of/,
  /(?:far|much|significantly|considerably|consistently|generally|typically) (?:(?!clean|simpl|clear|nic|easi)\w+er|more|less)\b[^.]*\bthan|outperforms?\b/,
);

/** The sentence is about the assistant's work or the user's project. */
const ABOUT_THE_WORK = anyOf(
  /(?:^|[,;] (?:and )?)(?:I|we)(?:'ve|'ll|'d|'m)? /,
  /(?:my|your|our)\b|th(?:is|e) (?:repo|repository|codebase|project|branch|build|suite|run|change|patch|diff|log|logs|profile|bundle|query|tests?|new)\b|you (?:pasted|sent|shared)/,
  /(?:is|are|'s|runs|takes|uses) now\b|locally|here\b|coverage|than before|after the/,
  /^(?:but |and )?(?:this|that|it)(?: is|'s) (?:an? |the )?(?:\w+ )?(?:\w+er|more|less|dominant)\b|\d\w* ?(?:→|->) ?~?\d|^(?:much|let me|using|check|for most)\b|#\d|\d LOC/,
  /(?:phase|step|PR|task|plan|commit|option|issue|wave|milestone) #?\d|(?:regression|bug|commit|field|flag|function|file|migration|comment)s? (?:was|were|has been)\b|^you\b/,
);

/** With no owner named, the docs are the project's own. */
const UNNAMED_DOCS = /\b[Tt]he (?:docs|documentation|spec|plan)\b(?! (?:for|of) [A-Z])/;

export function isClaim(sentence: string): boolean {
  if (sentence.endsWith("?")) return false;
  // In "X is twice as fast, so I switched", the claim comes before the work.
  const [claim = ""] = sentence.split(/(?:,|;| —) (?:so|which|and|but)\b(?= (?:I|we|your?|is why|makes)\b)/);
  if (UNNAMED_DOCS.test(claim)) return false;
  if (
    AUTHORITY.test(claim) &&
    !/\b(?:my|our|your) (?:benchmarks|research|docs|team)\b|^(?:Next )?I'll/i.test(claim)
  )
    return true;
  return (
    [POPULARITY, HISTORY, NAMED_HISTORY, VERSION_HISTORY, VENDOR, FIGURE].some((kind) => kind.test(claim)) &&
    !ABOUT_THE_WORK.test(claim)
  );
}
