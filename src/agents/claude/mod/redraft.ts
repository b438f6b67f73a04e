import type { ContentBlock, Message, SideCallResult, Step } from "./api";
import type { Client } from "./client";

const REDRAFT_TOKENS = 16_000;

/** Asks the model for a new draft in a side call, which leaves no trace in the transcript. */
export async function askForRedraft(
  client: Client,
  { agentId, model }: Step,
  prompt: string,
): Promise<string> {
  const listed = await client.session.messages({ as: "api", agentId });
  const messages =
    "deny" in listed ? [] : listed.slice(0, listed.findLastIndex(({ role }) => role === "user") + 1);

  // These two share the session's system prompt and its cache, but they are one step behind it.
  const upToDate = `${latestExchange(messages)}${prompt}`;
  const shared = agentId
    ? client.model.complete({ from: { agentId }, prompt: upToDate })
    : client.model.fork({ prompt: upToDate });
  let result = await shared.catch((): SideCallResult => ({ isAnswered: false, reason: "nothing-to-fork" }));
  // A subagent's first step has no earlier request to share. Its conversation goes as text, because it may
  // start with the assistant's turn, and hold signed thinking that is refused without its system prompt.
  if (!result.isAnswered && result.reason === "nothing-to-fork") {
    const conversation = messages.map(
      ({ role, content }) => `<${role}>\n${asText(blocksOf(content))}\n</${role}>`,
    );
    const whole = `You are the assistant in this conversation.\n\n${conversation.join("\n")}\n\n${prompt}`;
    result = await client.model.complete({ model, prompt: whole, maxTokens: REDRAFT_TOKENS });
  }
  if (result.isAnswered) return result.text;
  if (result.reason === "empty-reply") return "";
  throw new Error(result.reason);
}

/** What a side call lacks: the prompt or the tool results being answered, and the calls that those answer. */
function latestExchange(messages: readonly Message[]): string {
  const lastReply = messages.findLastIndex(({ role }) => role === "assistant");
  // On a session's first step, nothing is missing.
  if (lastReply === -1) return "";
  const calls = blocksOf(messages[lastReply]?.content).filter(({ type }) => type === "tool_use");
  const latest = messages.slice(lastReply + 1).flatMap(({ content }) => blocksOf(content));
  return `This is the latest part of the conversation, which you were answering.\n\n<latest>\n${asText([...calls, ...latest])}\n</latest>\n\n`;
}

function blocksOf(content: Message["content"] | undefined): readonly ContentBlock[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);
}

/** As text, because the side call drops an unanswered tool call, and the API refuses a result without its call. */
function asText(blocks: readonly ContentBlock[]): string {
  return blocks
    .map(({ type, text, name, input, content }) => {
      if (type === "tool_use")
        return `<tool_call name=${JSON.stringify(name)}>${JSON.stringify(input)}</tool_call>`;
      if (type === "tool_result") return `<tool_result>\n${asText(blocksOf(content))}\n</tool_result>`;
      return text ?? `[${type}]`;
    })
    .join("\n");
}
