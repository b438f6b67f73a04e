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
  const siblings = node.parent?.type === "array" ? (node.parent.children ?? []) : undefined;
  if (!siblings || !node.parent) return undefined;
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
