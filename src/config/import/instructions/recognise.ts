import { quote } from "../../../engine/text/quote";
import type { Draft } from "./draft";
import { readInContext } from "./grammar/context";
import { type Directive, parse } from "./grammar/directives";
import type { InstructionStatus } from "./instruction";
import { canBeJudged, judgeFor } from "./judges";
import { type Recognition, recogniseBan } from "./recognisers/bans";
import { commitConvention } from "./recognisers/commit-messages";
import { attributionBan, CLAIMS, HONESTY } from "./recognisers/integrity";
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
  const { text } = statement;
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
  const drafts =
    directives.length > 0
      ? recognitions.flatMap((each) => each.drafts)
      : fragmentDrafts(reading.text, reading.topic, statement);
  if (drafts.length > 0 && !condition) {
    const missed = recognitions.flatMap((each) => each.missed);
    return meaning(
      "enforceable",
      drafts,
      missed.length > 0 ? `This part is not enforced: ${missed.map(quote).join(", ")}.` : undefined,
    );
  }
  if (directives.length === 0 && FOREIGN.test(text))
    return meaning("unenforceable", [], "Only English is read without a model.");
  if (
    directives.length === 0 ||
    statement.isHeading ||
    (text.endsWith(":") && statement.following.length > 0)
  )
    return meaning("description");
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
    ? recogniseBan({ ...directive, mood: "forbid", body: omitted }, [attributionBan, proseBan])
    : { drafts: recogniseRequirement(directive) ?? [], missed: [] };
}

/** A list's item with no verb may still state a convention: "Conventional commits", "British English". */
function fragmentDrafts(text: string, topic: Directive["topic"], { isHeading }: Statement): readonly Draft[] {
  const body = text.replace(/ \(.*\)|[:,] .*|\.$/g, "");
  const directive: Directive = {
    mood: "require",
    body,
    sentence: text,
    asides: [],
    topic,
    mayBeSituational: false,
  };
  return isHeading
    ? []
    : (ownLanguage(text) ??
        commitConvention(directive) ??
        packageManager(directive) ??
        replyStyle(directive) ??
        []);
}
