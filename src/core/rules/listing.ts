import { findNodeAtLocation, getNodeValue } from "jsonc-parser";
import { positionsIn } from "../text/position";
import type { JsonObject } from "./entry";
import type { Problem } from "./problem";
import { parseJsonc } from "./syntax";

/** Whether the text has, or can be given, a list of rules. */
export function canListRules(text: string): boolean {
  const { root, faults } = parseJsonc(text);
  if (faults.length > 0 || !root) return faults.length === 0;
  return root.type === "object" && (findNodeAtLocation(root, ["rules"])?.type ?? "array") === "array";
}

/** A file's rules as they are written, valid or not, each with the problems that lie inside it. */
export function listRules(
  text: string,
  problems: readonly Problem[],
): { index: number; value: JsonObject; problems: Problem[] }[] {
  const { root } = parseJsonc(text);
  const list = root && findNodeAtLocation(root, ["rules"]);
  const positionAt = positionsIn(text);
  return (list?.type === "array" ? (list.children ?? []) : []).flatMap((node, index) => {
    if (node.type !== "object") return [];
    const [from, to] = [positionAt(node.offset), positionAt(node.offset + node.length)];
    const inside = problems.filter(
      ({ line, column }) =>
        (line - from.line || column - from.column) >= 0 && (line - to.line || column - to.column) < 0,
    );
    return [{ index, value: getNodeValue(node) as JsonObject, problems: inside }];
  });
}
