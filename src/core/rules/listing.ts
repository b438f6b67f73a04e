import { getNodeValue } from "jsonc-parser";
import { positionsIn } from "../text/position";
import type { JsonObject } from "./entry";
import type { Problem } from "./problem";
import { parseJsonc, listNodes } from "./syntax";

/** Whether the text has, or can be given, such a list. */
export function canList(text: string, list: string): boolean {
  const { root, faults } = parseJsonc(text);
  if (faults.length > 0 || !root) return faults.length === 0;
  const lists = root.children?.filter(({ children }) => children?.[0]?.value === list) ?? [];
  return (
    root.type === "object" &&
    lists.length <= 1 &&
    lists.every(({ children }) => children?.[1]?.type === "array")
  );
}

/** A list's entries as they are written, valid or not, each with the problems that lie inside it. */
export function listEntries(
  text: string,
  list: string,
  problems: readonly Problem[],
): { index: number; value: JsonObject; problems: Problem[] }[] {
  const positionAt = positionsIn(text);
  return listNodes(parseJsonc(text).root, list).flatMap((node, index) => {
    if (node.type !== "object") return [];
    const [from, to] = [positionAt(node.offset), positionAt(node.offset + node.length)];
    const inside = problems.filter(
      ({ line, column }) =>
        (line - from.line || column - from.column) >= 0 && (line - to.line || column - to.column) < 0,
    );
    return [{ index, value: getNodeValue(node) as JsonObject, problems: inside }];
  });
}
