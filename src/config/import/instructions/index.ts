import { shortHash } from "../../../engine/text/hash";
import { proposalOf } from "./draft";
import { type Instruction, joinProposals, type Proposal } from "./instruction";
import { pathScopeOf, withinPaths } from "./path-scope";
import { recognise } from "./recognise";
import { statementsIn } from "./statements";

/** Every sentence of an instruction file, in order. Entries name `sourceName` and their line as their `source`. */
export function instructionsIn(text: string, sourceName?: string): Instruction[] {
  const paths = pathScopeOf(text);
  return statementsIn(text).flatMap((statement): Instruction[] => {
    const { line, endLine, isHeading } = statement;
    const { sentence, status, drafts, note, condition } = recognise(statement);
    if (isHeading && status !== "enforceable") return [];
    // A new heading or exception can limit an instruction without changing its words.
    const hash = shortHash([sentence, condition ?? [], paths].flat().join("\n"), 8);
    const provenance = sourceName ? { source: `${sourceName}:${line}`, sourceHash: hash } : {};
    const limited = drafts.flatMap((draft) => withinPaths(draft, paths) ?? []);
    const instruction = {
      line,
      endLine,
      text: sentence,
      hash,
      proposal: proposalOf(limited, sentence, provenance),
    };
    return drafts.length > 0 && limited.length === 0
      ? [
          {
            ...instruction,
            status: "unenforceable",
            note: "Its pack cannot be limited to the paths of this file.",
          },
        ]
      : [{ ...instruction, status, note }];
  });
}

/** What enforces a typed sentence such as "never use yarn", with no model. Undefined if nothing does. */
export function proposalFor(words: string): Proposal | undefined {
  const enforceable = instructionsIn(words).filter(({ status }) => status === "enforceable");
  return enforceable.length > 0 ? joinProposals(enforceable.map(({ proposal }) => proposal)) : undefined;
}
