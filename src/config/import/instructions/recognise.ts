import { quote } from "../../../engine/text/quote";
import type { Draft } from "./draft";
import { type Reading, readInContext } from "./grammar/context";
import { type Directive, parse } from "./grammar/directives";
import { splitAt } from "./grammar/phrases";
import type { InstructionStatus } from "./instruction";
import { canBeJudged, judgeFor } from "./judges";
import { attributionBan } from "./recognisers/attribution";
import { type Recognition, recogniseBan } from "./recognisers/bans";
import { commitConvention } from "./recognisers/commit-messages";
import { CLAIMS, HONESTY } from "./recognisers/integrity";
import { proseBan } from "./recognisers/prose";
import { ownLanguage, replyStyle } from "./recognisers/replies";
import { OMISSION, packageManager, recogniseRequirement } from "./recognisers/requirements";
import type { Statement } from "./statements";

/** What a statement comes to. */
export interface Meaning {
  /** The statement, after its lead-in if it needs that. */
  readonly sentence: string;
  readonly status: InstructionStatus;
  readonly drafts: readonly Draft[];
  readonly note?: string;
  /** The words around it that limit it to some situation. */
  readonly condition?: string;
}

/** No instruction is this long, and the grammar's patterns are not linear. */
const LONGEST_SENTENCE = 600;
const FOREIGN = /(?![\p{Script=Latin}])\p{L}{3}|[äöüßñãõçéèêàłż].*[äöüßñãõçéèêàłż]/iu;

export function recognise(statement: Statement): Meaning {
  const { text, isHeading, following } = statement;
  if (text.length > LONGEST_SENTENCE)
    return { sentence: text, status: "unenforceable", drafts: [], note: "The sentence is too long to read." };
  const reading = readInContext(statement);
  const sentence = reading.leadIn ? `${reading.leadIn.replace(/:$/, "")}: ${text}` : text;
  const meaning = (status: InstructionStatus, drafts: readonly Draft[] = [], note?: string): Meaning => ({
    sentence,
    status,
    drafts,
    note,
  });
  if (reading.isExample) return meaning("description");
  if (HONESTY.test(reading.text.replace(/[.!]$/, ""))) return meaning("enforceable", [CLAIMS]);

  const { directives, condition } = parse(reading, statement);
  const recognitions = directives.map(recogniseDirective);
  const drafts = [
    ...recognitions.flatMap((each) => each.drafts),
    ...(isHeading ? [] : conventionsIn(reading, directives)),
  ];
  const credit = directives.length > 0 ? attributionBan(reading, condition) : undefined;
  // "Co-Authored-By" in quotation marks is no banned word beside the pack.
  const others = credit
    ? drafts.filter((draft) => !("rule" in draft && draft.rule.check === "words"))
    : drafts;
  if (credit) return meaning("enforceable", [...credit, ...(condition ? [] : others)]);
  if (drafts.length > 0 && !condition) {
    const missed = recognitions.flatMap((each) => each.missed).map(quote);
    return meaning(
      "enforceable",
      drafts,
      missed.length > 0 ? `This part is not enforced: ${missed.join(", ")}.` : undefined,
    );
  }

  if (directives.length === 0 && FOREIGN.test(text))
    return meaning("unenforceable", [], "Only English is read without a model.");
  const introducesList = text.endsWith(":") && following.length > 0;
  if (directives.length === 0 || isHeading || introducesList) return meaning("description");
  if (!canBeJudged(reading.text))
    return meaning("unenforceable", [], "Nothing in a reply or a call would show that it was broken.");
  const note = drafts.length > 0 && condition ? `No rule can test ${quote(condition)}.` : undefined;
  return { ...meaning("judge", [judgeFor(sentence, condition)], note), condition };
}

function recogniseDirective(directive: Directive): Recognition {
  const { mood, body, preferred } = directive;
  // "Use UK spelling, not US" and "use `a`, not `b`" differ in which half makes the rule.
  const ofPreferred =
    preferred &&
    (replyStyle({ ...directive, body: preferred }) ?? commitConvention({ ...directive, body: preferred }));
  if (ofPreferred) return { drafts: ofPreferred, missed: [] };
  if (mood !== "require") return recogniseBan(directive);
  const [, omitted] = OMISSION.exec(body) ?? [];
  return omitted
    ? recogniseBan({ ...directive, mood: "forbid", body: omitted }, [proseBan])
    : { drafts: recogniseRequirement(directive) ?? [], missed: [] };
}

/** Words with no verb may still state a convention: "British English", or under Commits, "imperative, one line, subject under 50 characters". */
function conventionsIn({ text, topic }: Reading, directives: readonly Directive[]): readonly Draft[] {
  const fragments = splitAt(text.replace(/ \([^()]*\)|\.$/g, ""), /[:,;] | [-–—] /);
  const directiveOf = (body = ""): Directive => ({
    mood: "require",
    body,
    sentence: text,
    asides: [],
    topic,
    mayBeSituational: false,
  });
  const isOnCommits = topic === "commit" && directives.every(({ mood }) => mood === "require");
  const ofCommits = (isOnCommits ? fragments : fragments.slice(0, 1)).flatMap(
    (each) => commitConvention(directiveOf(each)) ?? [],
  );
  const first = directiveOf(fragments[0]);
  return [
    ...ofCommits,
    ...(directives.length > 0 ? [] : (ownLanguage(text) ?? packageManager(first) ?? replyStyle(first) ?? [])),
  ];
}
