import { createScanner, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { LIMITS } from "../../engine/limits";
import { quote } from "../../engine/text/quote";

/** A place where a text is not JSON, with the likely fix. */
export interface SyntaxFault {
  readonly offset: number;
  readonly message: string;
}

const ADVICE: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  CommaExpected: "A comma is missing before this.",
  ColonExpected: "A colon is missing before this.",
  ValueExpected: "A value is missing here. Add one, or remove the extra comma.",
  PropertyNameExpected: "A key in double quotes is missing here. Add one, or remove the extra comma.",
  CloseBraceExpected: "An object is not closed. Add }.",
  CloseBracketExpected: "A list is not closed. Add ].",
  EndOfFileExpected: "There is text after the closing }. Remove it, or move the brace.",
  UnexpectedEndOfString: 'This string is not closed on its line. Add ", or write a line break as \\n.',
  UnexpectedEndOfComment: "This comment is not closed. Add */.",
  InvalidEscapeCharacter: "This string has a lone backslash. JSON needs two, as in \\\\d.",
  InvalidCommentToken: "This file cannot hold comments. Remove this one.",
  InvalidUnicode: "\\u needs four hexadecimal digits. For a backslash itself, write two.",
  InvalidCharacter: "This string holds a control character. Write a tab as \\t.",
};

/** Parses JSON with comments and trailing commas. A broken text still gives the tree of what could be read. */
export function parseJsonc(text: string): { root?: Node; faults: SyntaxFault[] } {
  // The parser is recursive, so depth is measured first.
  const tooDeep = offsetOfExcessDepth(text);
  if (tooDeep !== undefined) {
    const message = `The file is nested deeper than the limit of ${LIMITS.ruleFileDepth} levels.`;
    return { faults: [{ offset: tooDeep, message }] };
  }
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  return { root, faults: errors.map((error) => ({ offset: error.offset, message: explain(error, text) })) };
}

/** The first reason why a text is not plain JSON. */
export function strictJsonFault(text: string): SyntaxFault | undefined {
  const errors: ParseError[] = [];
  parseTree(text, errors, { disallowComments: true });
  return errors[0] && { offset: errors[0].offset, message: explain(errors[0], text) };
}

/** The items of a rule file's list. As in JSON, the last of two keys of one name counts. */
export function listNodes(root: Node | undefined, name: string): Node[] {
  const list = root?.children?.findLast(({ children }) => children?.[0]?.value === name)?.children?.[1];
  return list?.type === "array" ? (list.children ?? []) : [];
}

function explain({ error, offset, length }: ParseError, text: string): string {
  const advice = ADVICE[printParseErrorCode(error)];
  if (advice) return advice;
  const written = text.slice(offset, offset + length);
  if (/^['‘“„]/.test(written)) return 'Use straight double quotes (") around keys and text.';
  if (written.includes("\0")) return "This is a NUL character. Save the file as UTF-8.";
  if (written.startsWith("#")) return "Start a comment with //.";
  if (/^(true|false|null)$/i.test(written)) return `Write ${written.toLowerCase()} in lower case.`;
  if (/^\s/.test(written)) return "This is not an ordinary space. Replace it with one.";
  return `${quote(written)} is not JSON. Put keys and text in double quotes.`;
}

function offsetOfExcessDepth(text: string): number | undefined {
  const scanner = createScanner(text, true);
  let depth = 0;
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const first = text.charAt(scanner.getTokenOffset());
    if ((first === "{" || first === "[") && ++depth > LIMITS.ruleFileDepth) return scanner.getTokenOffset();
    if (first === "}" || first === "]") depth = Math.max(0, depth - 1);
  }
  return undefined;
}
