import * as z from "zod";
import type { NodeType } from "../../engine/document/nodes";
import type { JsonObject } from "../../engine/json";
import { alternatives, quote } from "../../engine/text/quote";
import { type Conversion, type ImportOptions, Unconvertible } from "./conversion";
import { joinFlags, type Pattern, spellingsOf, toJavaScript } from "./foreign-regex";
import { cutByComments, isYes, readYaml } from "./yaml-keys";

const list = z.union([z.array(z.string()), z.string().transform((one) => (one ? [one] : []))]).default([]);
const pairs = z.record(z.string(), z.string());
const valeRule = z.object({
  extends: z.string(),
  message: z.string().default(""),
  level: z.string().optional(),
  scope: list,
  ignorecase: z.string().optional(),
  nonword: z.string().optional(),
  append: z.string().optional(),
  action: z.object({ name: z.string().optional() }).optional().catch(undefined),
  tokens: list,
  raw: list,
  exceptions: list,
  swap: z.union([pairs.transform((one) => [one]), z.array(pairs)]).default([]),
});
type ValeRule = z.output<typeof valeRule>;

const WHOLE_TEXT_SCOPES = ["raw", "text", "sentence", "paragraph", "summary"];
const NODE_OF_SCOPE: Readonly<Record<string, NodeType | undefined>> = {
  heading: "heading",
  list: "list-item",
  table: "table-cell",
  "table.cell": "table-cell",
  blockquote: "quotation",
  link: "link",
  strong: "strong",
  emphasis: "emphasis",
};

/** One of a rule's patterns. `replace` is its suggestion, which is a fix only if the user chose that. */
interface Item {
  readonly written: string;
  readonly replace?: string;
  readonly reason?: string;
  readonly isRaw?: boolean;
}

/** A Vale `existence` or `substitution` rule. What is only words becomes a `words` rule, and the rest `regex` rules. */
export function convertVale(text: string, id: string, { fix = false }: ImportOptions): Conversion {
  const { extends: kind } = readYaml(text, valeRule.pick({ extends: true }));
  if (kind !== "existence" && kind !== "substitution")
    throw new Unconvertible(`It extends ${quote(kind)}. Only existence and substitution can be converted.`);
  const vale = readYaml(text, valeRule);
  const scope = vale.scope.find(
    (each) => !WHOLE_TEXT_SCOPES.includes(each) && !Object.hasOwn(NODE_OF_SCOPE, each),
  );
  if (scope) throw new Unconvertible(`Its scope is ${quote(scope)}, and a rule cannot be narrowed to that.`);

  const leftOut: string[] = [];
  const attempt = <T>(convert: () => T): T[] => {
    try {
      return [convert()];
    } catch (error) {
      if (!(error instanceof Unconvertible)) throw error;
      leftOut.push(error.message);
      return [];
    }
  };
  const except = vale.exceptions.flatMap((written) => attempt(() => phrasesOf(written)).flat());
  const items = kind === "existence" ? existenceItems(vale) : substitutionItems(vale);
  if (items.length === 0) throw new Unconvertible("It has nothing to look for.");
  const rules = joinWords(items.flatMap((item) => attempt(() => ruleFor(item, vale, fix))));
  const nodeTypes = vale.scope.flatMap((each) => NODE_OF_SCOPE[each] ?? []);
  return {
    leftOut,
    cautions: cutByComments(text),
    rules: rules.map((rule, i) => ({
      id: i === 0 ? id : `${id}-${i + 1}`,
      ...rule,
      // A fix must not change a quotation. Vale's own reports cover those too.
      scope: vale.scope.includes("raw") ? "all" : rule.action === "fix" ? undefined : "text",
      in: nodeTypes.length > 0 && nodeTypes.length === vale.scope.length ? nodeTypes : undefined,
      except: except.length > 0 ? except : undefined,
    })),
  };
}

function phrasesOf(exception: string): string[] {
  const phrases = spellingsOf(toJavaScript(exception));
  if (!phrases) throw new Unconvertible(`The exception ${quote(exception)} is a pattern, and not a phrase.`);
  return phrases.filter(Boolean);
}

function existenceItems({ tokens, raw, append, action, message }: ValeRule): Item[] {
  const shared = {
    replace: action?.name === "remove" ? "" : undefined,
    reason: message.replace(/(['"]?)%(?:\[\d\])?s([.,]?)\1/g, "this$2").replace(/^this/, "This") || undefined,
  };
  if (raw.length === 0) return tokens.filter(Boolean).map((written) => ({ ...shared, written }));
  const choice = tokens.length > 0 ? `(?:${tokens.join("|")})` : "";
  const written = isYes(append) ? choice + raw.join("") : raw.join("") + choice;
  return [{ ...shared, written, isRaw: tokens.length === 0 }];
}

function substitutionItems({ swap }: ValeRule): Item[] {
  return swap
    .flatMap((each) => Object.entries(each))
    .map(([written, to]) => {
      const choices = to.split(/(?<!\\)\|/).map((choice) => choice.replaceAll("\\|", "|"));
      // Which of several fits is for the writer to say.
      return choices.length > 1
        ? { written, reason: `Write ${alternatives(choices.map(quote))}.` }
        : { written, replace: choices[0] };
    });
}

function ruleFor({ written, replace, reason, isRaw }: Item, vale: ValeRule, fix: boolean): JsonObject {
  const regex = toJavaScript(written);
  const flags = joinFlags(regex.flags, isYes(vale.ignorecase) ? "i" : "");
  const isBounded = !isRaw && !isYes(vale.nonword);
  const action = fix && replace !== undefined ? "fix" : vale.level === "error" ? "redraft" : "warn";
  const terms = isBounded && !/\$\d/.test(replace ?? "") ? termsOf(regex) : undefined;
  if (terms) {
    const words = replace === undefined ? terms : Object.fromEntries(terms.map((term) => [term, replace]));
    return { check: "words", words, matchCase: flags.includes("i") ? undefined : true, action, reason };
  }
  const pattern = isBounded ? `\\b(?:${regex.pattern})\\b` : regex.pattern;
  const byLine = /[$^]/.test(pattern.replaceAll("[^", "")) ? "m" : "";
  return { check: "regex", pattern, flags: joinFlags(flags, byLine) || undefined, replace, action, reason };
}

function termsOf(regex: Pattern): string[] | undefined {
  const terms = spellingsOf(regex);
  return terms?.every((term) => /^\S(?:.*\S)?$/.test(term) && !term.includes("  ")) ? terms : undefined;
}

/** Joins the `words` rules that differ in their words alone. */
function joinWords(rules: readonly JsonObject[]): JsonObject[] {
  const groups = new Map<string, JsonObject[]>();
  for (const [i, rule] of rules.entries()) {
    const key = rule.words ? JSON.stringify({ ...rule, words: Array.isArray(rule.words) }) : String(i);
    groups.get(key)?.push(rule);
    if (!groups.has(key)) groups.set(key, [rule]);
  }
  return Array.from(groups.values(), (group) => {
    const [first = {}, all] = [group[0], group.map(({ words }) => words as object)];
    if (!first.words) return first;
    const words = Array.isArray(first.words)
      ? [...new Set(all.flat())]
      : Object.fromEntries(all.flatMap(Object.entries));
    return { ...first, words };
  });
}
