import type { JsonObject } from "../../../engine/json";
import { shortHash } from "../../../engine/text/hash";
import { packText } from "../../packs";
import { joinProposals, NO_PROPOSAL, type Proposal } from "./instruction";

/** What a recogniser makes of a clause: a pack, or an entry that still lacks its id, its reason and its source. */
export type Draft =
  | { readonly pack: string }
  | { readonly name: string; readonly rule: JsonObject }
  | { readonly name: string; readonly nudge: JsonObject };

/** The keys that tie an entry to its instruction. */
export interface Provenance {
  readonly source?: string;
  readonly sourceHash?: string;
}

/** What a nudge would fill in, were it in its message. */
const PLACEHOLDER = /\{(output|prompts|days|context|change)\}/g;

export function proposalOf(drafts: readonly Draft[], sentence: string, provenance: Provenance): Proposal {
  return joinProposals(
    drafts.map((draft): Proposal => {
      if ("pack" in draft) return packProposal(draft.pack, sentence, provenance);
      const { examples, ...keys } = "rule" in draft ? draft.rule : draft.nudge;
      const id = idOf(draft.name, keys);
      return "rule" in draft
        ? { ...NO_PROPOSAL, rules: [{ id, ...keys, reason: sentence, ...provenance, examples }] }
        : {
            ...NO_PROPOSAL,
            nudges: [
              { id, ...keys, message: sentence.replace(PLACEHOLDER, "{ $1 }"), ...provenance, examples },
            ],
          };
    }),
  );
}

/** Entries with one id merge across layers, so the id ends in a hash of what the entry does. */
function idOf(name: string, keys: JsonObject): string {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return [...words.slice(0, 5), shortHash(JSON.stringify(keys), 4)].join("-");
}

/** A pack has no keys of its own, so its first entry carries the source. */
function packProposal(pack: string, sentence: string, provenance: Provenance): Proposal {
  const { rules: [rule] = [], nudges: [nudge] = [] } = JSON.parse(packText(pack)) as Partial<Proposal>;
  if (!provenance.source) return { ...NO_PROPOSAL, use: [pack] };
  return rule
    ? {
        use: [pack],
        rules: [{ id: rule.id, reason: sentence, ...provenance, examples: rule.examples }],
        nudges: [],
      }
    : { use: [pack], rules: [], nudges: [{ id: nudge?.id, ...provenance }] };
}
