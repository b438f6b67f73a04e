import type { IncomingMessage, RequestListener } from "node:http";
import * as z from "zod";
import { sessionKeysIn } from "../../agents/hook-json/caller";
import { messageOf } from "../../engine/limits";
import { sha256 } from "../files";
import {
  EVENT_TOO_LARGE,
  LARGEST_EVENT,
  pathOf,
  PROGRESS_HEADER,
  type Request,
  TOKEN_HEADER,
} from "../protocol/messages";
import { PART_HEADER } from "../protocol/parts";
import type { RequestHandler } from "../request-handler";
import { type HttpResponse, MultipartRequests } from "./multipart";
import { Refusal } from "./refusal";

const PROGRESS_EVERY_MS = 5000;

// Only Copydesk's own routes have the token, so a body is trusted to be of its endpoint's type.
const envelope = z.object({ caller: z.looseObject({ cwd: z.string() }), body: z.looseObject({}) });

/** A request from its JSON. The callers of 0.1.0 name their session with the keys of a hook's payload. */
export function requestFrom(endpoint: string, json: string): Request {
  const { caller, body } = envelope.parse(JSON.parse(json));
  return { endpoint, body, caller: { ...sessionKeysIn(caller), ...caller } };
}

/** Turns HTTP requests into calls on the handler. */
export function createRequestListener(handler: RequestHandler, token: string): RequestListener {
  const multipart = new MultipartRequests();

  async function respondTo(request: IncomingMessage): Promise<HttpResponse> {
    // Comparing hashes takes the same time however much of the token is right.
    if (sha256(String(request.headers[TOKEN_HEADER])) !== sha256(token))
      throw new Refusal(403, "Wrong token.");
    const { url = "", method } = request;
    const unknown = (): Refusal => new Refusal(404, "No such endpoint.");
    if (!url.startsWith(pathOf("")) || method !== "POST") throw unknown();
    const answerTo = async (body: string): Promise<string> => {
      const response = await handler.handle(requestFrom(url.slice(pathOf("").length), body));
      if (!response) throw unknown();
      return JSON.stringify(response);
    };
    const [body, part] = [await readBody(request), request.headers[PART_HEADER]];
    return part
      ? multipart.receive(String(part), body, answerTo)
      : { status: 200, body: await answerTo(body) };
  }

  return (request, response) => {
    const progress = request.headers[PROGRESS_HEADER]
      ? setInterval(() => response.writeProcessing(), PROGRESS_EVERY_MS)
      : undefined;
    void respondTo(request)
      .catch(failureResponse)
      .then(({ status, body }) => {
        clearInterval(progress);
        const type = status < 400 ? "application/json" : "text/plain";
        response
          .writeHead(status, { "content-type": type, "content-length": Buffer.byteLength(body) })
          .end(body);
      });
  };
}

function failureResponse(error: unknown): HttpResponse {
  // A parser's message would quote the body, which may hold a secret.
  if (error instanceof SyntaxError || error instanceof z.ZodError) {
    return { status: 400, body: "The body is not the JSON that this endpoint takes." };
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
