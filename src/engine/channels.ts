export const CHANNELS = [
  "response",
  "display",
  "outbound",
  "prompt",
  "tool-output",
  "file",
  "commit",
] as const;
export type Channel = (typeof CHANNELS)[number];

export const REPLY_CHANNELS: readonly Channel[] = ["response", "outbound"];
