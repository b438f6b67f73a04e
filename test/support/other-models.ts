// Stand-ins on loopback for the three APIs that the other agents call.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** A patch is the one input that is a bare text. */
export type Call = { tool: string; input: object | string };
export type Step = string | Call | [string, Call];

interface Reply {
  id: string;
  text: string;
  call?: Call;
}

/** In pieces that split words, as a real stream's do. */
const chunksOf = (text: string) => text.match(/.{1,7}/gs) ?? [];

function gemini({ text, call }: Reply) {
  const parts = [
    ...chunksOf(text).map((chunk) => ({ text: chunk })),
    ...(call ? [{ functionCall: { name: call.tool, args: call.input } }] : []),
  ];
  return parts.map((part, i) => ({
    candidates: [
      { content: { role: "model", parts: [part] }, ...(i === parts.length - 1 && { finishReason: "STOP" }) },
    ],
  }));
}

function responses({ id, text, call }: Reply) {
  const items: object[] = text
    ? [{ type: "message", id: `msg_${id}`, role: "assistant", content: [{ type: "output_text", text }] }]
    : [];
  const named = { id: `fc_${id}`, call_id: `call_${id}`, name: call?.tool };
  if (typeof call?.input === "string") items.push({ ...named, type: "custom_tool_call", input: call.input });
  else if (call) items.push({ ...named, type: "function_call", arguments: JSON.stringify(call.input) });
  return [
    { type: "response.created", response: { id } },
    ...items.map((item) => ({ type: "response.output_item.done", item })),
    {
      type: "response.completed",
      response: { id, usage: { input_tokens: 9, output_tokens: 9, total_tokens: 18 } },
    },
  ];
}

function chat({ id, text, call }: Reply) {
  const event = (delta: object, finish_reason: string | null = null) => ({
    id,
    object: "chat.completion.chunk",
    model: "scripted",
    choices: [{ index: 0, delta, finish_reason }],
  });
  const toolCall = {
    index: 0,
    id: `call_${id}`,
    type: "function",
    function: { name: call?.tool, arguments: JSON.stringify(call?.input) },
  };
  return [
    ...chunksOf(text).map((content) => event({ role: "assistant", content })),
    ...(call ? [event({ role: "assistant", tool_calls: [toolCall] })] : []),
    event({}, call ? "tool_calls" : "stop"),
  ];
}

const WIRES = [
  [/streamGenerateContent/, gemini],
  [/\/responses/, responses],
  [/\/chat\/completions/, chat],
] as const;

/** The steps are used up in order by the requests that offer tools. Others, such as for a title, get "ok". */
export async function startOtherModel(script: Step[]) {
  const queue = [...script];
  const requests: { tools?: unknown[] }[] = [];
  const server = createServer(async (incoming, response) => {
    const wire = WIRES.find(([path]) => path.test(incoming.url ?? ""))?.[1];
    if (!wire) return response.writeHead(404).end("{}");
    const request = (await json(incoming)) as (typeof requests)[number];
    requests.push(request);
    const parts = [request.tools?.length ? (queue.shift() ?? "The script has ended.") : "ok"].flat();
    const text = parts.find((part) => typeof part === "string") ?? "";
    const call = parts.find((part) => typeof part !== "string");
    const events = wire({ id: randomUUID(), text, call }).map((event) => JSON.stringify(event));
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(
      [...events, ...(wire === chat ? ["[DONE]"] : [])].map((data) => `data: ${data}\n\n`).join(""),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    steps: () => requests.filter(({ tools }) => tools?.length),
  };
}
