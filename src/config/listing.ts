import { findNodeAtLocation, getNodeValue, type Node } from "jsonc-parser";
import type { ListName } from "../engine/config";
import { isJsonObject, type JsonObject } from "../engine/json";
import { positionsIn } from "../engine/text/position";
import type { JsonPath } from "./entry";
import { listNodes, parseJsonc } from "./jsonc/syntax";
import type { Problem } from "./problem";
import { writtenHandlers } from "./read-handlers";

const SHAPES: Readonly<Record<string, Node["type"]>> = {
  rules: "array",
  nudges: "array",
  use: "array",
  hooks: "object",
};

/** Whether a change under a top-level key would land where it is meant to. */
export function canEdit(text: string, key: string): boolean {
  const { root, faults } = parseJsonc(text);
  if (faults.length > 0 || !root) return faults.length === 0;
  const [value, twin] = (root.children ?? []).flatMap(({ children: [name, each] = [] }) =>
    name?.value === key && each ? each : [],
  );
  return root.type === "object" && !twin && (!value || value.type === (SHAPES[key] ?? value.type));
}

/** A rule or nudge as one file has it. */
export interface WrittenEntry {
  readonly path: JsonPath;
  /** A handler's has its `event` too. */
  readonly value: JsonObject;
  /** Those that lie inside it. */
  readonly problems: readonly Problem[];
}

/** A rule file as it is written, valid or not. */
export class Listing {
  readonly top: JsonObject;
  private readonly root?: Node;

  constructor(
    private readonly text: string,
    private readonly problems: readonly Problem[] = [],
  ) {
    this.root = parseJsonc(text).root;
    this.top = this.root?.type === "object" ? (getNodeValue(this.root) as JsonObject) : {};
  }

  entries(list: ListName | "hooks"): WrittenEntry[] {
    const { root } = this;
    const found =
      list === "hooks"
        ? writtenHandlers(this.top.hooks).map(({ event, path }) => ({
            path,
            extra: { event },
            node: root && findNodeAtLocation(root, [...path]),
          }))
        : listNodes(root, list).map((node, index) => ({ path: [list, index], extra: {}, node }));
    const positionAt = positionsIn(this.text);
    return found.flatMap(({ path, extra, node }) => {
      const value: unknown = node && getNodeValue(node);
      if (!node || !isJsonObject(value)) return [];
      const [from, to] = [positionAt(node.offset), positionAt(node.offset + node.length)];
      const problems = this.problems.filter(
        ({ line, column }) =>
          (line - from.line || column - from.column) >= 0 && (line - to.line || column - to.column) < 0,
      );
      return [{ path, value: { ...value, ...extra }, problems }];
    });
  }
}
