import { shortHash } from "../../../engine/text/hash";
import { type Draft, proposalOf } from "./draft";
import type { Instruction, Proposal } from "./instruction";
import { joinProposals } from "./instruction";
import { type Statement, statementsIn } from "./statements";

/** Every sentence of an instruction file, in order. Entries name `sourceName` and their line as their `source`. */
export function instructionsIn(text: string, sourceName?: string): Instruction[] {
  return statementsIn(text)
    .filter(({ isHeading }) => !isHeading)
    .map((statement) => {
      const { line, endLine, text: sentence } = statement;
      const hash = shortHash(sentence, 8);
      const drafts = recognise(statement);
      const provenance = sourceName ? { source: `${sourceName}:${line}`, sourceHash: hash } : {};
      const status = drafts.length > 0 ? "enforceable" : "unenforceable";
      return {
        line,
        endLine,
        text: sentence,
        hash,
        status,
        proposal: proposalOf(drafts, sentence, provenance),
      };
    });
}

/** What enforces a typed sentence such as "never use yarn", with no model. Undefined if nothing does. */
export function proposalFor(words: string): Proposal | undefined {
  const enforceable = instructionsIn(words).filter(({ status }) => status === "enforceable");
  return enforceable.length > 0 ? joinProposals(enforceable.map(({ proposal }) => proposal)) : undefined;
}

function recognise({ text }: Statement): Draft[] {
  const [, object] = /^(?:never use|do not use|don't use|stop using|no) `?(\w+)`?\.?$/i.exec(text) ?? [];
  if (/^emojis?$/i.test(object ?? "")) return [{ pack: "no-emoji" }];
  if (!object || !/^(?:yarn|npm|pnpm)$/.test(object)) return [];
  const examples = [{ input: `${object} install`, decision: "deny" }];
  return [{ name: `no ${object}`, nudge: { pattern: "gate", when: { runs: object }, examples } }];
}
