import { EVENT_TOO_LARGE, LARGEST_EVENT } from "../protocol/messages";
import { splitIntoParts, STATUS_MORE } from "../protocol/parts";
import { Refusal } from "./refusal";

const ABANDONED_AFTER_MS = 60_000;

/** What the server sends back. */
export interface HttpResponse {
  readonly status: number;
  readonly body: string;
}

interface OpenRequest {
  requests: number;
  body: string;
  answer?: string[];
  expiry?: NodeJS.Timeout;
}

/** The host's side of requests and answers that go in parts. */
export class MultipartRequests {
  private readonly open = new Map<string, OpenRequest>();

  async receive(
    header: string,
    part: string,
    answerTo: (body: string) => Promise<string>,
  ): Promise<HttpResponse> {
    const [, id = "", n, count] = /^(\S+) (\d+)\/(\d+)$/.exec(header) ?? [];
    const request = this.open.get(id) ?? { requests: 0, body: "" };
    this.open.delete(id);
    clearTimeout(request.expiry);
    if (++request.requests !== Number(n)) throw new Refusal(400, "A part is missing.");
    if ((request.body += part).length > LARGEST_EVENT) throw new Refusal(413, EVENT_TOO_LARGE);
    if (n === count) request.answer = splitIntoParts(await answerTo(request.body));

    const body = request.answer?.shift() ?? "";
    if (request.answer?.length === 0) return { status: 200, body };
    request.expiry = setTimeout(() => this.open.delete(id), ABANDONED_AFTER_MS).unref();
    this.open.set(id, request);
    return { status: STATUS_MORE, body };
  }
}
