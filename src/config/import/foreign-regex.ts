import { type AST, RegExpParser } from "@eslint-community/regexpp";
import { syntaxError } from "../../engine/checks/patterns";
import { quote } from "../../engine/text/quote";
import { Unconvertible } from "./conversion";

// Regular expressions as Python and Go write them.

const MOST_SPELLINGS = 64;

const POSIX_CLASSES: Readonly<Record<string, string>> = {
  alnum: "A-Za-z0-9",
  alpha: "A-Za-z",
  blank: " \\t",
  digit: "0-9",
  lower: "a-z",
  punct: "!-/:-@\\[-`{-~",
  space: "\\s",
  upper: "A-Z",
  word: "\\w",
  xdigit: "0-9A-Fa-f",
};
const SPELLED_OTHERWISE: Readonly<Record<string, string>> = {
  "\\A": "(?<![^])",
  "\\Z": "(?![^])",
  "\\z": "(?![^])",
  "(?P<": "(?<",
};
const FOREIGN = /\\x\{(\w+)\}|\\p([A-Z])|\\[^]|\(\?P<|\(\?P=(\w+)\)|\[:(\w+):\]/g;

/** A regular expression in JavaScript's syntax. */
export interface Pattern {
  readonly pattern: string;
  readonly flags: string;
}

export function escapeRegex(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

export function toJavaScript(written: string): Pattern {
  const [prefix = ""] = /^(?:\(\?[ims]+\))+/.exec(written) ?? [];
  const pattern = written
    .slice(prefix.length)
    .replace(FOREIGN, (token, code?: string, property?: string, group?: string, posix?: string) => {
      if (code) return `\\u{${code}}`;
      if (property) return `\\p{${property}}`;
      return group ? `\\k<${group}>` : (POSIX_CLASSES[posix ?? ""] ?? SPELLED_OTHERWISE[token] ?? token);
    });
  const needsUnicode = /\\[pPu]\{|[\u{10000}-\u{10ffff}]/u.test(pattern);
  const flags = joinFlags(prefix.replace(/\W/g, ""), needsUnicode ? "u" : "");
  const fault = /\\[QG]/.test(pattern.replaceAll("\\\\", ""))
    ? "unknown escape"
    : syntaxError(pattern, flags);
  if (fault) throw new Unconvertible(`JavaScript cannot read the pattern ${quote(written)}: ${fault}.`);
  return { pattern, flags };
}

export function joinFlags(...flags: readonly string[]): string {
  return [...new Set(flags.join(""))].sort().join("");
}

/** Every text that a pattern such as `utili[sz]es?` matches, or undefined if there are too many. */
export function spellingsOf({ pattern, flags }: Pattern, wildcard?: string): string[] | undefined {
  const inTurn = (parts: readonly (string[] | undefined)[]): string[] | undefined =>
    parts.reduce(
      (heads, tails) =>
        heads && tails && heads.length * tails.length <= MOST_SPELLINGS
          ? heads.flatMap((head) => tails.map((tail) => head + tail))
          : undefined,
      [""],
    );
  const anyOf = (nodes: readonly AST.Node[]): string[] | undefined => {
    const choices = nodes.map(spell);
    return choices.every((choice) => choice !== undefined) ? choices.flat() : undefined;
  };
  function spell(node: AST.Node): string[] | undefined {
    switch (node.type) {
      case "Pattern":
      case "Group":
      case "CapturingGroup":
        return anyOf(node.alternatives);
      case "Alternative":
        return inTurn(node.elements.map(spell));
      case "Character":
        return [String.fromCodePoint(node.value)];
      case "CharacterClass":
        return node.negate ? undefined : anyOf(node.elements);
      case "Quantifier": {
        if (wildcard && node.raw === ".*") return [wildcard];
        const once = node.min === 0 && node.max === 1 ? spell(node.element) : undefined;
        return once && ["", ...once];
      }
      default:
        return undefined;
    }
  }
  return spell(new RegExpParser().parsePattern(pattern, 0, pattern.length, { unicode: flags.includes("u") }));
}
