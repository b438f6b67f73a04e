import type { ShellDialect } from "../events/tool";

// PowerShell as it reads a command's arguments. tree-sitter's grammar loses the rest of a line at common
// ones, such as `--name=value` and `-- .`, so a gate cannot rely on it. cmd.exe differs only in its escapes.

/** A part of a word: literal text, a variable, or a script whose output stands there. */
export type WordPart =
  { readonly text: string } | { readonly variable: string } | { readonly script: string };

/** A word, or an operator such as `;`, `|`, `>` or a brace. */
export type PowerShellToken =
  { readonly operator: string } | { readonly parts: readonly WordPart[]; readonly isBare: boolean };

const SPACE = /(?:[ \t\r\u00a0]|`\r?\n|#.*|<#[^]*?#>)+/y;
const OPERATOR = /&&|\|\||[\d*]?>>?(?:&\d)?|[;|&\n{},)]/y;
const HERE_STRING = /@(['"])[ \t]*\r?\n([^]*?)\r?\n\1@/y;
const SINGLE_QUOTED = /['‘’]((?:[^'‘’]|['‘’]{2})*)['‘’]?/y;
const VARIABLE = /\$(?:\{([^}]*)\}|((?:\w+:)?\w+|\?))/y;
const GROUP_START = /[$@]?\(/y;
/** Such as `stash@{0}`. */
const BRACES_IN_WORD = /@\{[^\s{}]*\}/y;
const WORD_END = /[\s;|&{},)>]/;
const DOUBLE_QUOTE = /["“”]/;
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t" };

export function tokenizePowerShell(line: string, dialect: ShellDialect): PowerShellToken[] {
  return new Tokenizer(line, dialect === "cmd").tokens();
}

class Tokenizer {
  private at = 0;

  constructor(
    private readonly line: string,
    private readonly isCmd: boolean,
  ) {}

  tokens(): PowerShellToken[] {
    const tokens: PowerShellToken[] = [];
    for (this.take(SPACE); this.at < this.line.length; this.take(SPACE)) {
      const [operator] = this.take(OPERATOR) ?? [];
      tokens.push(operator ? { operator } : this.word());
    }
    return tokens;
  }

  private word(): PowerShellToken {
    const isBare = !/['"‘“$@(]/.test(this.line.charAt(this.at));
    const parts: WordPart[] = [];
    do parts.push(...this.unquotedPart(parts.length === 0));
    while (this.at < this.line.length && !WORD_END.test(this.line.charAt(this.at)));
    return { parts, isBare };
  }

  private unquotedPart(startsWord: boolean): WordPart[] {
    const [, quote, body = ""] = this.take(HERE_STRING) ?? [];
    if (quote) return quote === "'" ? [{ text: body }] : new Tokenizer(body, false).expandable(false);
    const [, literal] = (this.isCmd ? undefined : this.take(SINGLE_QUOTED)) ?? [];
    if (literal !== undefined) return [{ text: literal.replace(/(['‘’])['‘’]/g, "$1") }];
    if (DOUBLE_QUOTE.test(this.line.charAt(this.at))) {
      this.at++;
      return this.expandable(true);
    }
    const [braces] = (startsWord ? undefined : this.take(BRACES_IN_WORD)) ?? [];
    if (braces) return [{ text: braces }];
    return [this.take(GROUP_START) ? this.group() : this.expansionOrCharacter()];
  }

  /** The inside of double quotes, or of a here-string, which has no closing quote. */
  private expandable(endsAtQuote: boolean): WordPart[] {
    const parts: WordPart[] = [{ text: "" }];
    while (this.at < this.line.length) {
      if (endsAtQuote && DOUBLE_QUOTE.test(this.line.charAt(this.at))) {
        // Two quotes stand for one.
        if (!DOUBLE_QUOTE.test(this.line.charAt(++this.at))) break;
      }
      parts.push(this.take(/\$\(/y) ? this.group() : this.expansionOrCharacter());
    }
    return parts;
  }

  private expansionOrCharacter(): WordPart {
    const [, braced, plain] = (this.isCmd ? undefined : this.take(VARIABLE)) ?? [];
    const variable = braced ?? plain;
    if (variable !== undefined) return { variable };
    const character = this.line.charAt(this.at++);
    if (character !== (this.isCmd ? "^" : "`")) return { text: character };
    const escaped = this.line.charAt(this.at++);
    return { text: this.isCmd ? escaped : (ESCAPES[escaped] ?? escaped) };
  }

  /** Up to the bracket that closes the one just read. */
  private group(): WordPart {
    const start = this.at;
    for (let depth = 1; this.at < this.line.length;) {
      if (this.take(HERE_STRING) ?? this.take(/'[^']*'|"(?:[^"`]|`[^])*"|`[^]/y)) continue;
      const character = this.line.charAt(this.at++);
      if (character === "(") depth++;
      if (character === ")" && --depth === 0) return { script: this.line.slice(start, this.at - 1) };
    }
    return { script: this.line.slice(start) };
  }

  private take(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.line) ?? undefined;
    if (match) this.at = pattern.lastIndex;
    return match;
  }
}
