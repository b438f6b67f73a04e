import type { Message, Part } from "./api";

// The prompts that the plugin adds to a session.

type Purpose = "redraft" | "nudge";

export function ownPart(purpose: Purpose, text: string): Part {
  return { type: "text", text, synthetic: true, metadata: { copydesk: purpose } };
}

export function purposeOf({ metadata }: Part): unknown {
  return metadata?.copydesk;
}

const asksForRedraft = ({ parts }: Message): boolean => parts.some((part) => purposeOf(part) === "redraft");

/**
 * A redraft has to be asked for as a text ends, before it is known whether a tool's call follows. If one did,
 * the text was not the last of its turn, and the model is not shown the request.
 */
export function dropUnneededRedrafts(messages: Message[]): void {
  let hasCalledTool = false;
  const needed = messages.filter((message) => {
    if (message.info.role === "assistant") hasCalledTool = message.parts.some(({ type }) => type === "tool");
    return !(hasCalledTool && asksForRedraft(message));
  });
  messages.splice(0, messages.length, ...needed);
}

export function redraftsInTurn(messages: readonly Message[]): number {
  const start = messages.findLastIndex(({ info, parts }) => info.role === "user" && !parts.some(purposeOf));
  return messages.slice(start + 1).filter(asksForRedraft).length;
}
