import type { Channel } from "../../messages";

export const CHANNEL_NAMES: Readonly<Record<Channel, string>> = {
  response: "a reply",
  display: "a reply on screen",
  prompt: "a prompt",
  "tool-output": "a tool's output",
  file: "a file",
  commit: "a commit message",
  outbound: "a chat message",
};

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString()} ${count === 1 ? one : many}`;
}
