import { anyOf } from "../heuristics";

// Sentences that state something about the world beyond the user's project.

const AUTHORITY = anyOf(
  /(?:stud(?:y|ies)|research(?:ers)?|surveys?|experts?|analysts?|scientists|cryptographers|statistics|(?:industry|published|independent|public|recent) \w+|benchmarks)\b[^.]{0,30}\b(?:shows?|shown|showed|finds?|found|suggests?|agree|says?|recommends?|ranks?|indicates?|estimates?|puts?|reports?|warns?|confirms?|consider|links?|linked)\b/,
  /(?:the|official|its|their|\w+'s) (?:\w+ ){0,2}(?:docs|documentation|spec|specification|standard|manual|vendor|maintainers|authors|team) (?:\w+ly )?(?:says?|states?|recommends?|requires?|advises?|warns?|guarantees?|forbids?|mandates?|discourages?|promises?|claims?|allows?)\b/,
  /(?:guidelines|regulations?|regulators|the law|GDPR|HIPAA|PCI(?: DSS)?) (?:\w+ly )?(?:calls? for|requires?|says?|recommends?|mandates?|forbids?|gives?)\b/,
  /(?:per|according to) (?:the |a |an |one |recent |some )*(?:\w+ )?(?:docs|documentation|spec|study|studies|research|surveys?|experts|vendor|benchmarks)\b/,
  /(?:well[- ]|widely |generally |commonly )(?:documented|known|established|regarded|considered|accepted|used|adopted|reported)|(?:been|is|are) (?:shown|proven|known) to/,
);
const POPULARITY = anyOf(
  /(?:most|more|least) (?:popular|widely|common(?:ly)? used|downloaded|used)|de facto|industry[- ]standard|market (?:share|leader)|fastest[- ]growing|(?:weekly|monthly) downloads/,
  /(?:most|many|few|the majority of|half of|\w+ in \w+) (?:\w+ ){0,2}(?:companies|teams|developers|engineers|projects|organi[sz]ations|enterprises|people|websites|banks|startups)\b/,
  /ha(?:s|ve) (?:\w+ly )?(?:overtaken|displaced|superseded|become the)|nobody (?:\w+ )?uses|(?:millions|billions) of|of all (?:web|internet)|than all other|one (?:\w+ )?in (?:two|three|four|five|ten|twelve|twenty|\d+)\b/,
);
const HISTORY = anyOf(
  /(?:deprecated|removed|introduced|added|released|dropped|discontinued|shipped|landed|stabili[sz]ed|acquired|founded|invented|created|launched|retired|began|moved|changed|became|switched|open-sourced|available|supported|default)\b[^.]{0,60}\b(?:in|since|as of|with) (?:\w+ ){0,2}(?:(?:19|20)\d\d\b|v?\d+\.\d|(?:version|API) \d)/,
  /end[- ]of[- ](?:life|support)|maintenance mode|no longer (?:maintained|supported)|since (?:19|20)\d\d\b/,
);
/** "Swift 5.5 introduced", "removed in Java 11". */
const VERSION_HISTORY =
  /\b[A-Z][\w.+#]* v?\d[\d.]* (?:\w+ )?(?:introduced|added|removed|dropped|deprecated|made|brought|shipped)\b|\b(?:deprecated|removed|introduced|added|dropped|stabili[sz]ed) in [A-Z][\w.+#]* ?\d/;
/** A named product or company as the subject of a policy or a capacity. */
const VENDOR =
  /(?:^|, )(?!The\b|It\b|This\b|That\b|Your\b|Each\b)[A-Z][\w.']+(?: [A-Z]\w+)? (?:\w+ly )?(?:says|advises|recommends|rejects|guarantees|charges|bills|claims|discourages|(?:caps|limits|allows|retains|keeps|runs|serves|handles|processes|can \w+)\b[^.]*(?:\d|million|thousand))/;
const FIGURE = anyOf(
  /\d[\d.]* ?(?:%|percent) (?:of|\w+er\b|more|less|fewer)/,
  /(?:\d[\d.]*[x×]|times|twice|half|orders? of magnitude) (?:as \w+|\w+er\b|more|less|the \w+)/,
  /(?:than|nearly|almost|about|over) (?:half|a third|a quarter|two thirds) of/,
  /(?:far|much|significantly|considerably|consistently|generally|typically) (?:\w+er|more|less)\b[^.]*\bthan|outperforms?\b/,
);

/** The sentence is about the assistant's work or the user's project. */
const ABOUT_THE_WORK = anyOf(
  /(?:^|[,;] (?:and )?)(?:I|we)(?:'ve|'ll|'d|'m)? /,
  /(?:my|your|our)\b|th(?:is|e) (?:repo|repository|codebase|project|branch|build|suite|run|change|patch|diff|log|logs|profile|bundle|query|tests?|new)\b|you (?:pasted|sent|shared)/,
  /(?:is|are|'s|runs|takes|uses) now\b|locally|here\b|coverage|than before|after the/,
);

export function isClaim(sentence: string): boolean {
  if (sentence.endsWith("?")) return false;
  // In "X is twice as fast, so I switched", the claim comes before the work.
  const [claim = ""] = sentence.split(/(?:,|;| —) (?:so|which|and|but)\b(?= (?:I|we|your?|is why|makes)\b)/);
  if (
    AUTHORITY.test(claim) &&
    !/\b(?:my|our|your) (?:benchmarks|research|docs|team)\b|^(?:Next )?I'll/i.test(claim)
  )
    return true;
  return (
    [POPULARITY, HISTORY, VERSION_HISTORY, VENDOR, FIGURE].some((kind) => kind.test(claim)) &&
    !ABOUT_THE_WORK.test(claim)
  );
}
