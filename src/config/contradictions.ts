import type { Rule } from "../engine/rule";
import { quote } from "../engine/text/quote";
import type { Problem } from "./problem";
import type { RuleFile } from "./rule-file";

/** Of two rules that would undo each other on every text, the locked or else the first stays in force, and the other is a problem. */
export function withoutContradictions(
  given: readonly Rule[],
  layers: readonly RuleFile[],
): { rules: Rule[]; problems: Problem[] } {
  const locked = given.filter((rule) => rule.locked);
  const rules: Rule[] = [];
  const problems: Problem[] = [];
  for (const rule of given) {
    const rivals = rule.origin === "pack" && !rule.locked ? [...locked, ...rules] : [];
    const winner = rivals.find((other) => contradicts(other, rule));
    if (winner) problems.push(...problemWith(rule, winner, layers));
    else rules.push(rule);
  }
  return { rules, problems };
}

function contradicts(a: Rule, b: Rule): boolean {
  const areSpellings = a.keys.check === "spelling" && b.keys.check === "spelling";
  const isNarrowed = [a, b].some(({ paths, platforms, keys }) => paths ?? platforms ?? keys.when);
  return (
    areSpellings &&
    a.keys.variant !== b.keys.variant &&
    !isNarrowed &&
    a.on.some((each) => b.on.includes(each))
  );
}

const packOf = ({ id }: Rule): string => id.split("/")[0] ?? id;

function problemWith(rule: Rule, earlier: Rule, layers: readonly RuleFile[]): Problem[] {
  const [pack, other] = [packOf(rule), packOf(earlier)];
  const top = layers.find(({ packs }) => packs.includes(pack))?.top;
  const message =
    `The packs ${quote(other)} and ${quote(pack)} contradict each other, so only ${quote(other)} applies. ` +
    (earlier.locked
      ? `It is locked, so remove ${quote(pack)} from "use".`
      : `Remove one from "use", or add the rule { "id": ${quote(earlier.id)}, "enabled": false }.`);
  const problem = top?.problem(["use", [top.value.use].flat().indexOf(pack)], message);
  return problem ? [{ ...problem, severity: "warning", disablesRule: true }] : [];
}
