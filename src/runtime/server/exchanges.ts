import { EVENT_TOO_LARGE, LARGEST_EVENT } from "../protocol/messages";
import { splitIntoParts, STATUS_MORE } from "../protocol/parts";
import { Refusal } from "./refusal";

const ABANDONED_AFTER_MS = 60_000;

export interface Response {
  readonly status: number;
  readonly body: string;
}

interface Exchange {
  requests: number;
  body: string;
  answer?: string[];
  expiry?: NodeJS.Timeout;
}

/** The host's side of exchanges that go in parts. */
export class Exchanges {
  private readonly open = new Map<string, Exchange>();

  async receive(
    header: string,
    part: string,
    answerTo: (body: string) => Promise<string>,
  ): Promise<Response> {
    const [, id = "", n, count] = /^(\S+) (\d+)\/(\d+)$/.exec(header) ?? [];
    const exchange = this.open.get(id) ?? { requests: 0, body: "" };
    this.open.delete(id);
    clearTimeout(exchange.expiry);
    if (++exchange.requests !== Number(n)) throw new Refusal(400, "A part is missing.");
    if ((exchange.body += part).length > LARGEST_EVENT) throw new Refusal(413, EVENT_TOO_LARGE);
    if (n === count) exchange.answer = splitIntoParts(await answerTo(exchange.body));

    const body = exchange.answer?.shift() ?? "";
    if (exchange.answer?.length === 0) return { status: 200, body };
    exchange.expiry = setTimeout(() => this.open.delete(id), ABANDONED_AFTER_MS).unref();
    this.open.set(id, exchange);
    return { status: STATUS_MORE, body };
  }
}
