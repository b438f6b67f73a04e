// A stand-in for the Messages API on loopback. It is the only part of the end-to-end tests that is not real.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** Text, or something to wait for before the stream goes on, or a way for the stream to break. */
export type Piece =
  string | { cites: string } | (() => Promise<unknown>) | { breaks: "connection" | "overloaded" };
export type Block =
  | string
  | { text: Piece[] }
  | { thinking: string }
  | { tool: string; input: object }
  | { searches: string }
  | { found: string };
export type Reply = Block | Block[] | { blocks: Block[]; stopsWith: string } | { status: number };

interface Message {
  role: string;
  content: string | { type: string; text?: string; content?: Message["content"] }[];
}

export interface Request {
  model: string;
  stream?: boolean;
  tools?: unknown[];
  output_config?: { format?: { schema: { required: string[] } } };
  messages: Message[];
  /** The text since the last assistant message. */
  latest: string;
}

export type Script = Reply[] | ((request: Request) => Reply | Promise<Reply>);

export function textOf(content: Message["content"] = ""): string {
  return typeof content === "string"
    ? content
    : content.map((block) => block.text ?? textOf(block.content)).join("\n");
}

/** A list is used up in order by the requests that offer tools. Others, such as for a title, get "ok". */
export async function startModel(script: Script) {
  const requests: Request[] = [];
  const queue = Array.isArray(script) ? [...script] : [];
  const replyTo = (request: Request) =>
    typeof script === "function"
      ? script(request)
      : request.tools?.length
        ? (queue.shift() ?? { status: 400 })
        : "ok";

  const server = createServer(async (incoming, response) => {
    if (incoming.url?.split("?")[0] !== "/v1/messages") return sendJson(response, 404, {});
    const request = (await json(incoming)) as Request;
    const tail = request.messages.slice(
      request.messages.findLastIndex(({ role }) => role === "assistant") + 1,
    );
    request.latest = tail.map(({ content }) => textOf(content)).join("\n");
    requests.push(request);
    await sendReply(response, request, await replyTo(request));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    /** The requests of agents, and of side calls that share an agent's context. */
    steps: () => requests.filter(({ tools }) => tools?.length),
  };
}

export type Model = Awaited<ReturnType<typeof startModel>>;

function sendJson(response: ServerResponse, status: number, value: object) {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));
}

const newId = (prefix: string) => `${prefix}_${randomUUID().slice(-12)}`;

function toWire(block: Block) {
  if (typeof block === "string") return toWire({ text: [block] });
  if ("tool" in block) {
    const whole = { type: "tool_use", id: newId("toolu"), name: block.tool, input: block.input };
    const deltas = [{ type: "input_json_delta", partial_json: JSON.stringify(block.input) }];
    return { whole, opening: { ...whole, input: {} }, deltas };
  }
  if ("searches" in block) {
    const whole = {
      type: "server_tool_use",
      id: "srvtoolu_1",
      name: "web_search",
      input: { query: block.searches },
    };
    const deltas = [{ type: "input_json_delta", partial_json: JSON.stringify(whole.input) }];
    return { whole, opening: { ...whole, input: {} }, deltas };
  }
  if ("found" in block) {
    const content = [
      { type: "web_search_result", url: block.found, title: "Found", encrypted_content: "eA==" },
    ];
    const whole = { type: "web_search_tool_result", tool_use_id: "srvtoolu_1", content };
    return { whole, opening: whole, deltas: [] };
  }
  if ("thinking" in block) {
    const whole = { type: "thinking", thinking: block.thinking, signature: "c2lnbmVk" };
    const shown = block.thinking ? [{ type: "thinking_delta", thinking: block.thinking }] : [];
    const deltas = [...shown, { type: "signature_delta", signature: whole.signature }];
    return { whole, opening: { ...whole, thinking: "", signature: "" }, deltas };
  }
  const whole = { type: "text", text: block.text.filter((piece) => typeof piece === "string").join("") };
  const deltas = block.text.map((piece) => {
    if (typeof piece === "string") return { type: "text_delta", text: piece };
    if (!("cites" in piece)) return piece;
    const citation = {
      type: "web_search_result_location",
      url: piece.cites,
      title: "Found",
      cited_text: "x",
      encrypted_index: "eA==",
    };
    return { type: "citations_delta", citation };
  });
  return { whole, opening: { type: "text", text: "" }, deltas };
}

async function sendReply(response: ServerResponse, request: Request, reply: Reply) {
  if (typeof reply === "object" && "status" in reply) {
    return sendJson(response, reply.status, {
      type: "error",
      error: { type: "api_error", message: "Scripted failure." },
    });
  }
  const scripted =
    typeof reply === "object" && "blocks" in reply ? reply : { blocks: [reply].flat(), stopsWith: undefined };
  const blocks = scripted.blocks.map(toWire);
  const stop_reason =
    scripted.stopsWith ?? (blocks.some(({ whole }) => whole.type === "tool_use") ? "tool_use" : "end_turn");
  const usage = { input_tokens: 1000, output_tokens: 10 };
  const message = { id: newId("msg"), type: "message", role: "assistant", model: request.model, usage };
  if (!request.stream)
    return sendJson(response, 200, { ...message, stop_reason, content: blocks.map(({ whole }) => whole) });

  const emit = (type: string, data = {}) =>
    new Promise((sent) =>
      response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`, sent),
    );
  response.writeHead(200, { "content-type": "text/event-stream" });
  await emit("message_start", { message: { ...message, content: [], stop_reason: null } });
  for (const [index, { opening, deltas }] of blocks.entries()) {
    await emit("content_block_start", { index, content_block: opening });
    for (const delta of deltas) {
      if (typeof delta === "function") await delta();
      else if (!("breaks" in delta)) await emit("content_block_delta", { index, delta });
      else if (delta.breaks === "connection") return response.destroy();
      else
        return emit("error", { error: { type: "overloaded_error", message: "Overloaded" } }).then(() =>
          response.end(),
        );
    }
    await emit("content_block_stop", { index });
  }
  await emit("message_delta", { delta: { stop_reason }, usage });
  await emit("message_stop");
  response.end();
}
