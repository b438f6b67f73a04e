import { randomUUID } from "node:crypto";
import { join } from "node:path";
import type { Scratch } from "./scratch";

/** A row as Claude Code writes it for one block of a reply. */
export function replyRow(text: string, timestamp = "2026-03-10T12:00:00.000Z", message = {}, row = {}) {
  const content = [{ type: "text", text }];
  const reply = {
    id: `msg_${randomUUID()}`,
    role: "assistant",
    content,
    stop_reason: "end_turn",
    ...message,
  };
  return JSON.stringify({ isSidechain: false, message: reply, type: "assistant", timestamp, ...row });
}

export function writeTranscript(box: Scratch, name: string, rows: string[]) {
  return box.write(join(box.config, "projects", "-project", name), `${rows.join("\n")}\n`);
}

export const promptRow = (content: string, row = {}) =>
  JSON.stringify({ type: "user", message: { role: "user", content }, ...row });

/** The two rows of a tool's call and its result. */
export function callRows(name: string, input: object, content = "", result = {}, row = {}) {
  const id = `toolu_${randomUUID()}`;
  const rowOf = (type: string, block: object) =>
    JSON.stringify({ type, message: { id, content: [block] }, ...row });
  return [
    rowOf("assistant", { type: "tool_use", id, name, input }),
    rowOf("user", { type: "tool_result", tool_use_id: id, content, ...result }),
  ];
}
