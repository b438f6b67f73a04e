import { createScanner, findNodeAtLocation, type Node, parseTree } from "jsonc-parser";
import { applyEdits } from "../../engine/text/edit";
import { type Range, slice } from "../../engine/text/range";
import type { JsonPath } from "../entry";
import { setJsonValue } from "./edit";

// Changes to a list in a JSON file that keep its items' own text, comments included.

function nodeAt(text: string, path: JsonPath): Node | undefined {
  const root = parseTree(text, [], { allowTrailingComma: true, allowEmptyContent: true });
  return root && findNodeAtLocation(root, [...path]);
}

const rangeOf = ({ offset, length }: Node): Range => ({ start: offset, end: offset + length });

/** A lone value at `path` becomes the list's first item. */
export function appendItem(text: string, path: JsonPath, value: unknown): string {
  const node = nodeAt(text, path);
  const lone =
    node && node.type !== "array" ? [{ ...rangeOf(node), text: `[${slice(text, rangeOf(node))}]` }] : [];
  return setJsonValue(applyEdits(text, lone), [...path, Infinity], value);
}

/** Two values change places. The comments above each and after it on its line go with it. */
export function swapValues(text: string, one: JsonPath, other: JsonPath): string {
  const [a, b] = [one, other].map((path) => nodeAt(text, path));
  if (!a || !b || a.offset === b.offset) return text;
  const [partsOfA, partsOfB] = [partsOf(text, a), partsOf(text, b)];
  const edits =
    partsOfA.length === partsOfB.length
      ? partsOfA.map((part, i): [Range, Range] => [part, partsOfB[i] ?? part])
      : [[rangeOf(a), rangeOf(b)] as const];
  return applyEdits(
    text,
    edits
      .flatMap(([first, second]) => [
        { ...first, text: slice(text, second) },
        { ...second, text: slice(text, first) },
      ])
      .sort((x, y) => x.start - y.start || x.end - y.end),
  );
}

/** For an item on lines of its own: itself with the comments above it, and the comment after its comma. */
function partsOf(text: string, node: Node): Range[] {
  const { start, end } = rangeOf(node);
  const rest = /([ \t]*,?)((?:[ \t]*\/\*(?:(?!\*\/).)*\*\/)*(?:[ \t]*\/\/.*)?)[ \t]*\r?\n/y;
  rest.lastIndex = end;
  const [, comma, comment = ""] = rest.exec(text) ?? [];
  const lead = leadOf(text, node);
  if (comma === undefined || lead === undefined) return [{ start, end }];
  return [
    { start: lead, end },
    { start: end + comma.length, end: end + comma.length + comment.length },
  ];
}

/** Where the first line after the item before this one starts. */
function leadOf(text: string, node: Node): number | undefined {
  if (!node.parent || node.parent.type === "property") return undefined;
  const siblings = node.parent.children ?? [];
  const previous = siblings[siblings.indexOf(node) - 1];
  const scanner = createScanner(text);
  scanner.setPosition(previous ? rangeOf(previous).end : node.parent.offset + 1);
  let lead: number | undefined;
  for (let isOnNewLine = false; scanner.getPosition() <= node.offset;) {
    scanner.scan();
    const first = text.charAt(scanner.getTokenOffset());
    if (first === ",") [lead, isOnNewLine] = [undefined, false];
    else if (/[\r\n]/.test(first)) isOnNewLine = true;
    else if (isOnNewLine && /\S/.test(first)) lead ??= scanner.getTokenOffset();
  }
  return lead;
}

/** Removes a value with the comments that are about it: those right above it, and the one after it on its line. */
export function removeWithComments(text: string, path: JsonPath): string {
  const node = nodeAt(text, path);
  if (!node) return text;
  const member = node.parent?.type === "property" ? node.parent : node;
  const [own, after] = partsOf(text, member);
  const comments = own && after ? [attachedComments(text, own.start, member.offset), after] : [];
  const edits = comments.map((range) => ({ ...range, text: "" }));
  return setJsonValue(applyEdits(text, edits), path, undefined);
}

/** Of the comments before an item, those below the last blank line, and below any entry that was commented out. */
function attachedComments(text: string, start: number, end: number): Range {
  const scanner = createScanner(text);
  scanner.setPosition(start);
  let attached = start;
  for (let breaks = 0, isDetached = false; scanner.getPosition() <= end;) {
    scanner.scan();
    const token = text.slice(scanner.getTokenOffset(), scanner.getPosition());
    if (/^[\r\n]/.test(token)) breaks++;
    if (token.trim() === "") continue;
    if (isDetached || breaks > 1) attached = scanner.getTokenOffset();
    [breaks, isDetached] = [0, /^\/[/*]\s*[{}]/.test(token)];
  }
  return { start: attached, end };
}
