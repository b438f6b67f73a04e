import { isJsonObject, type JsonObject } from "../../engine/json";

// Writes new JSON in the layout of the file that it goes into.

const LINE_WIDTH = 100;

/** How a JSON file is indented, and how its lines end. */
export interface Layout {
  readonly eol: string;
  readonly indentUnit: string;
}

/** An item of a list, or with a key, a property of an object. */
export interface Member {
  readonly key?: string;
  readonly value: unknown;
}

/** On one line if it fits, else with one member on each line. */
export function writeMember(member: Member, indent: string, layout: Layout): string {
  const inline = writeInline(member);
  const inner = membersOf(member.value);
  if (indent.length + inline.length <= LINE_WIDTH || inner.length === 0) return inline;
  const deeper = indent + layout.indentUnit;
  const body = inner.map((each) => deeper + writeMember(each, deeper, layout)).join(`,${layout.eol}`);
  const [open, close] = Array.isArray(member.value) ? ["[", "]"] : ["{", "}"];
  return keyPrefix(member) + [open, body, indent + close].join(layout.eol);
}

export function toObject(members: readonly Member[]): JsonObject {
  return Object.fromEntries(members.map(({ key = "", value }) => [key, value]));
}

function membersOf(value: unknown): Member[] {
  if (Array.isArray(value)) return value.map((item: unknown) => ({ value: item }));
  const entries = isJsonObject(value) ? Object.entries(value) : [];
  return entries.filter(([, each]) => each !== undefined).map(([key, each]) => ({ key, value: each }));
}

function keyPrefix({ key }: Member): string {
  return key === undefined ? "" : `${JSON.stringify(key)}: `;
}

export function writeInline(member: Member): string {
  const inner = membersOf(member.value).map(writeInline).join(", ");
  if (inner === "") return keyPrefix(member) + JSON.stringify(member.value);
  return keyPrefix(member) + (Array.isArray(member.value) ? `[${inner}]` : `{ ${inner} }`);
}
