import type { IncomingMessage, RequestListener } from "node:http";
import * as z from "zod";
import { messageOf } from "../../core/limits";
import { EVENT_TOO_LARGE, LARGEST_EVENT, PART_HEADER, pathOf, TOKEN_HEADER } from "../../protocol/messages";
import type { Desk } from "../desk";
import { sha256 } from "../files";

const ABANDONED_AFTER_MS = 60_000;

const sessionRef = z.object({ session_id: z.string(), cwd: z.string() });
const draftRequest = sessionRef.extend({ text: z.string(), redraftsMade: z.int().min(0) });

class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** Turns HTTP requests into calls on the desk. */
export function createRequestListener(desk: Desk, token: string): RequestListener {
  const routes = new Map<string | undefined, (body: unknown) => Promise<unknown>>([
    [pathOf("hook"), (body) => desk.hook(body)],
    [pathOf("policy"), (body) => desk.policy(sessionRef.parse(body))],
    [pathOf("draft"), (body) => desk.draft(draftRequest.parse(body))],
  ]);
  const parts = new Parts();

  async function answer(request: IncomingMessage): Promise<unknown> {
    // Comparing hashes takes the same time however much of the token is right.
    if (sha256(String(request.headers[TOKEN_HEADER])) !== sha256(token))
      throw new Refusal(403, "Wrong token.");
    const route = routes.get(request.url);
    if (!route || request.method !== "POST") throw new Refusal(404, "No such route.");
    const body = parts.add(request.headers[PART_HEADER], await readBody(request));
    return body ? route(JSON.parse(body.toString())) : {};
  }

  return (request, response) => {
    const send = (status: number, type: string, body: string): void => {
      response
        .writeHead(status, { "content-type": type, "content-length": Buffer.byteLength(body) })
        .end(body);
    };
    answer(request).then(
      (value) => send(200, "application/json", JSON.stringify(value)),
      (error: unknown) => {
        // A parser's message would quote the body, which may hold a secret.
        const isMalformed = error instanceof SyntaxError || error instanceof z.ZodError;
        const status = error instanceof Refusal ? error.status : isMalformed ? 400 : 500;
        send(
          status,
          "text/plain",
          isMalformed ? "The body is not the JSON that this route takes." : messageOf(error),
        );
      },
    );
  };
}

async function readBody(request: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    if ((size += chunk.length) <= LARGEST_EVENT) chunks.push(chunk);
  }
  if (size > LARGEST_EVENT) throw new Refusal(413, EVENT_TOO_LARGE);
  return Buffer.concat(chunks);
}

/** Bodies that arrive in several requests. */
class Parts {
  private readonly open = new Map<string, Buffer[]>();

  /** The whole body, once this is its last part. */
  add(header: string | string[] | undefined, part: Buffer): Buffer | undefined {
    const [, id, index, count] = /^(\S+) (\d+)\/(\d+)$/.exec(String(header)) ?? [];
    if (!id) return part;
    const parts = [...(this.open.get(id) ?? []), part];
    this.open.delete(id);
    if (parts.length !== Number(index)) throw new Refusal(400, "A part is missing.");
    if (parts.reduce((size, { length }) => size + length, 0) > LARGEST_EVENT)
      throw new Refusal(413, EVENT_TOO_LARGE);
    if (index === count) return Buffer.concat(parts);
    this.open.set(id, parts);
    if (parts.length === 1) setTimeout(() => this.open.delete(id), ABANDONED_AFTER_MS).unref();
    return undefined;
  }
}
