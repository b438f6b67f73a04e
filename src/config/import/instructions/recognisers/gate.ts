import type { Conditions } from "../../../../engine/conditions/conditions";
import type { GateExample } from "../../../../engine/nudges/examples";
import type { Draft } from "../draft";
import type { Action } from "../grammar/actions";
import type { Directive } from "../grammar/directives";

/** Gives nothing unless it understands every word of the action. */
export type BanRecogniser = (action: Action, directive: Directive) => readonly Draft[] | undefined;

type Call = Omit<GateExample, "decision">;

/** Calls to stop. */
export interface Ban {
  readonly name: string;
  readonly when: Conditions;
  readonly stops: string | Call;
  readonly allows?: string | Call;
  /** A regular expression for the words with which a prompt asks for such a call. */
  readonly request?: string;
  /** The conditions are wider than the instruction may mean, so the user decides. */
  readonly asks?: boolean;
}

export function gateFor({ name, when, stops, allows, request, asks }: Ban, mood: Directive["mood"]): Draft {
  const decision = asks || mood === "ask" || mood === "unless-asked" ? "ask" : "deny";
  const example = (call: string | Call, expected: GateExample["decision"]): GateExample => ({
    ...(typeof call === "string" ? { input: call } : call),
    decision: expected,
  });
  const isWaivable = mood === "unless-asked" && request !== undefined && !when.not;
  const waiver = isWaivable ? { not: { asked: `(?<!(?:not|n't|never|no) )\\b(?:${request})` } } : {};
  return {
    name: `${mood === "require" ? "" : decision === "ask" ? "ask" : "no"} ${name}`,
    nudge: {
      pattern: "gate",
      ...(decision === "ask" && { decision }),
      when: { ...when, ...waiver },
      examples: [example(stops, decision), ...(allows ? [example(allows, "allow")] : [])],
    },
  };
}

/** One value without its brackets, as a person would write it. */
export function oneOrMany(values: readonly string[]): string | string[] {
  const [first = "", ...rest] = new Set(values);
  return rest.length === 0 ? first : [first, ...rest];
}
