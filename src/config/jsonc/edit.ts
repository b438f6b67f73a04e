import { createScanner, findNodeAtLocation, getNodeValue, type Node, parseTree } from "jsonc-parser";
import { isJsonObject, type JsonObject } from "../../engine/json";
import { applyEdits, type Edit } from "../../engine/text/edit";
import { byPosition } from "../../engine/text/range";
import type { JsonPath } from "../entry";
import { type Layout, type Member, toObject, writeInline, writeMember } from "./writing";

// Changes one value in a JSON file and leaves every other byte, comments included. jsonc-parser's own
// `modify` reformats the neighbouring lines, and drops the comments beside what it removes.

/** Sets the value at `path`, or removes it if `value` is undefined. An index past a list's end appends. */
export function setJsonValue(text: string, path: JsonPath, value: unknown): string {
  const root = parseTree(text, [], { allowTrailingComma: true, allowEmptyContent: true });
  if (!root) return setJsonValue(`${text}${/(^|\n)$/.test(text) ? "" : "\n"}{\n}\n`, path, value);
  const editor = new Editor(text);
  const node = findNodeAtLocation(root, [...path]);
  const [key, parentPath] = [path.at(-1) ?? "", path.slice(0, -1)];
  const parent = findNodeAtLocation(root, parentPath);

  if (value === undefined) {
    const member = node?.parent?.type === "property" ? node.parent : node;
    if (member && parent) editor.changeMembers(parent, [member], []);
  } else if (node) {
    editor.update(node, value);
  } else if (parent) {
    editor.changeMembers(parent, [], [{ key: typeof key === "string" ? key : undefined, value }]);
  } else {
    return setJsonValue(text, parentPath, typeof key === "string" ? { [key]: value } : [value]);
  }
  return editor.result();
}

const endOf = ({ offset, length }: Node): number => offset + length;

class Editor {
  private readonly edits: Edit[] = [];
  private readonly layout: Layout;

  constructor(private readonly text: string) {
    this.layout = {
      eol: text.includes("\r\n") ? "\r\n" : "\n",
      indentUnit: /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ",
    };
  }

  result(): string {
    // An insertion comes before a removal that starts at the same place.
    return applyEdits(
      this.text,
      this.edits.toSorted((a, b) => a.start - b.start || -byPosition(a, b)),
    );
  }

  update(node: Node, value: unknown): void {
    if (JSON.stringify(getNodeValue(node)) === JSON.stringify(value)) return;
    if (node.type === "object" && isJsonObject(value)) this.updateObject(node, value);
    else if (node.type === "array" && Array.isArray(value)) this.updateList(node, value);
    else this.replace(node.offset, endOf(node), this.write({ value }, this.indentAt(node.offset)));
  }

  changeMembers(container: Node, removed: readonly Node[], added: readonly Member[]): void {
    const members = container.children ?? [];
    const last = members.at(-1);
    const usesTrailingComma = last !== undefined && this.commaAfter(last) !== undefined;
    const gone = new Set(removed);
    const lastKept = members.findLast((member) => !gone.has(member));
    const close = endOf(container) - 1;
    const isInline = !this.startsLine(close);

    if (!lastKept && isInline && !this.holdsComment(container)) {
      const empty = container.type === "array" ? [] : {};
      const whole =
        added.length === 0
          ? empty
          : container.type === "array"
            ? added.map(({ value }) => value)
            : toObject(added);
      this.replace(
        container.offset,
        endOf(container),
        this.write({ value: whole }, this.indentAt(container.offset)),
      );
      return;
    }
    for (const member of removed)
      this.remove(member, lastKept !== undefined && member.offset > lastKept.offset);
    if (lastKept) this.setComma(lastKept, usesTrailingComma || added.length > 0);
    if (added.length === 0) return;

    const trailing = usesTrailingComma ? "," : "";
    if (isInline) {
      const at = lastKept ? (this.commaAfter(lastKept) ?? endOf(lastKept) - 1) + 1 : container.offset + 1;
      this.replace(at, at, ` ${added.map(writeInline).join(", ")}${trailing}`);
    } else {
      const indent =
        last && this.startsLine(last.offset)
          ? this.indentAt(last.offset)
          : this.indentAt(close) + this.layout.indentUnit;
      const lines = added.map((member) => indent + this.write(member, indent));
      this.replace(
        this.lineStart(close),
        this.lineStart(close),
        lines.join(`,${this.layout.eol}`) + trailing + this.layout.eol,
      );
    }
  }

  private updateObject(node: Node, value: JsonObject): void {
    const wanted = new Map(Object.entries(value).filter(([, each]) => each !== undefined));
    const missing = new Map(wanted);
    const removed = (node.children ?? []).filter(({ children: [name, current] = [] }) => {
      const key = String(name?.value);
      missing.delete(key);
      if (current && wanted.has(key)) this.update(current, wanted.get(key));
      return !wanted.has(key);
    });
    this.changeMembers(
      node,
      removed,
      Array.from(missing, ([key, each]) => ({ key, value: each })),
    );
  }

  /** Keeps the items that stay, so that a comment beside one stays beside it. */
  private updateList(node: Node, items: readonly unknown[]): void {
    const wanted = items.map((item) => JSON.stringify(item));
    const current = (node.children ?? []).map((child) => ({
      child,
      json: JSON.stringify(getNodeValue(child)),
    }));
    const stays = new Set(wanted);
    const exists = new Set(current.map(({ json }) => json));
    const removed: Node[] = [];
    let next = 0;
    for (const { child, json } of current) {
      const target = wanted[next];
      if (target === undefined || (!stays.has(json) && exists.has(target))) removed.push(child);
      else this.update(child, items[next++]);
    }
    this.changeMembers(
      node,
      removed,
      items.slice(next).map((value) => ({ value })),
    );
  }

  private remove(member: Node, isAtEnd: boolean): void {
    const comma = this.commaAfter(member);
    const hugsComma = comma !== undefined && this.text.slice(endOf(member), comma).trim() === "";
    if (comma !== undefined && !hugsComma) this.replace(comma, comma + 1, "");
    const end = hugsComma ? comma + 1 : endOf(member);
    const spaceAfter = this.lengthAt(end, /[ \t]*/y);
    const lineEnd = this.lengthAt(end + spaceAfter, /\r?\n/y);
    if (this.startsLine(member.offset) && lineEnd > 0) {
      this.replace(this.lineStart(member.offset), end + spaceAfter + lineEnd, "");
    } else if (isAtEnd && !this.startsLine(member.offset)) {
      this.replace(member.offset - (this.text[member.offset - 1] === " " ? 1 : 0), end, "");
    } else {
      this.replace(member.offset, isAtEnd ? end : end + spaceAfter, "");
    }
  }

  private setComma(member: Node, isWanted: boolean): void {
    const comma = this.commaAfter(member);
    if (isWanted && comma === undefined) this.replace(endOf(member), endOf(member), ",");
    if (!isWanted && comma !== undefined) this.replace(comma, comma + 1, "");
  }

  private commaAfter(member: Node): number | undefined {
    const scanner = createScanner(this.text, true);
    scanner.setPosition(endOf(member));
    scanner.scan();
    return this.text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
  }

  private holdsComment(container: Node): boolean {
    const members = container.children ?? [];
    return [container.offset, ...members.map(endOf)].some((start, i) =>
      this.text.slice(start, members[i]?.offset ?? endOf(container)).includes("/"),
    );
  }

  private write(member: Member, indent: string): string {
    return writeMember(member, indent, this.layout);
  }

  private replace(start: number, end: number, text: string): void {
    this.edits.push({ start, end, text });
  }

  private lengthAt(offset: number, sticky: RegExp): number {
    sticky.lastIndex = offset;
    return sticky.exec(this.text)?.[0].length ?? 0;
  }

  private lineStart(offset: number): number {
    return this.text.lastIndexOf("\n", offset - 1) + 1;
  }

  private indentAt(offset: number): string {
    const start = this.lineStart(offset);
    return this.text.slice(start, start + this.lengthAt(start, /[ \t]*/y));
  }

  private startsLine(offset: number): boolean {
    return this.lineStart(offset) + this.indentAt(offset).length === offset;
  }
}
