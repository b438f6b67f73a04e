import { getNodeValue } from "jsonc-parser";
import { positionsIn } from "../text/position";
import type { JsonObject } from "./entry";
import type { Problem } from "./problem";
import { parseJsonc, ruleNodes } from "./syntax";

/** Whether the text has, or can be given, a list of rules. */
export function canListRules(text: string): boolean {
  const { root, faults } = parseJsonc(text);
  if (faults.length > 0 || !root) return faults.length === 0;
  const lists = root.children?.filter(({ children }) => children?.[0]?.value === "rules") ?? [];
  return (
    root.type === "object" &&
    lists.length <= 1 &&
    lists.every(({ children }) => children?.[1]?.type === "array")
  );
}

/** A file's rules as they are written, valid or not, each with the problems that lie inside it. */
export function listRules(
  text: string,
  problems: readonly Problem[],
): { index: number; value: JsonObject; problems: Problem[] }[] {
  const positionAt = positionsIn(text);
  return ruleNodes(parseJsonc(text).root).flatMap((node, index) => {
    if (node.type !== "object") return [];
    const [from, to] = [positionAt(node.offset), positionAt(node.offset + node.length)];
    const inside = problems.filter(
      ({ line, column }) =>
        (line - from.line || column - from.column) >= 0 && (line - to.line || column - to.column) < 0,
    );
    return [{ index, value: getNodeValue(node) as JsonObject, problems: inside }];
  });
}
