import type { IncomingMessage, RequestListener } from "node:http";
import * as z from "zod";
import { messageOf } from "../../engine/limits";
import { sha256 } from "../files";
import {
  EVENT_TOO_LARGE,
  LARGEST_EVENT,
  pathOf,
  type Request,
  type Route,
  TOKEN_HEADER,
} from "../protocol/messages";
import { PART_HEADER } from "../protocol/parts";
import type { Desk } from "../request-handler";
import { Exchanges, type Response } from "./exchanges";
import { Refusal } from "./refusal";

const ROUTES: readonly Route[] = ["hook", "policy", "draft", "inbound", "typing", "complete", "context"];

// Only Copydesk's own mod and bridge have the token, so a body is trusted to be of its route's type.
const envelope = z.object({
  caller: z.looseObject({ session_id: z.string(), cwd: z.string() }),
  body: z.looseObject({}),
});

/** Turns HTTP requests into calls on the desk. */
export function createRequestListener(desk: Desk, token: string): RequestListener {
  const exchanges = new Exchanges();

  async function respondTo(request: IncomingMessage): Promise<Response> {
    // Comparing hashes takes the same time however much of the token is right.
    if (sha256(String(request.headers[TOKEN_HEADER])) !== sha256(token))
      throw new Refusal(403, "Wrong token.");
    const route = ROUTES.find((each) => pathOf(each) === request.url);
    if (!route || request.method !== "POST") throw new Refusal(404, "No such route.");
    const answerTo = async (body: string): Promise<string> =>
      JSON.stringify(await desk.serve(route, envelope.parse(JSON.parse(body)) as unknown as Request));
    const [body, part] = [await readBody(request), request.headers[PART_HEADER]];
    return part
      ? exchanges.receive(String(part), body, answerTo)
      : { status: 200, body: await answerTo(body) };
  }

  return (request, response) => {
    void respondTo(request)
      .catch(failureResponse)
      .then(({ status, body }) => {
        const type = status < 400 ? "application/json" : "text/plain";
        response
          .writeHead(status, { "content-type": type, "content-length": Buffer.byteLength(body) })
          .end(body);
      });
  };
}

function failureResponse(error: unknown): Response {
  // A parser's message would quote the body, which may hold a secret.
  if (error instanceof SyntaxError || error instanceof z.ZodError) {
    return { status: 400, body: "The body is not the JSON that this route takes." };
  }
  return { status: error instanceof Refusal ? error.status : 500, body: messageOf(error) };
}

async function readBody(request: IncomingMessage): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    if ((size += chunk.length) <= LARGEST_EVENT) chunks.push(chunk);
  }
  if (size > LARGEST_EVENT) throw new Refusal(413, EVENT_TOO_LARGE);
  return Buffer.concat(chunks).toString();
}
