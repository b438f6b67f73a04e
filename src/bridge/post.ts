import { connect } from "node:net";
import type { HostRecord } from "../protocol/hosts";
import { pathOf, TOKEN_HEADER } from "../protocol/messages";

/** A host that does not take the event by then is frozen or busy, and never gets it. */
const GREETING_MS = 2000;
/** Longer than a judge may take, and shorter than Claude Code waits for a hook. */
const SILENCE_MS = 45_000;

/**
 * Sends an event to a host and gives its answer's JSON, or undefined if it gave none. The request is
 * written by hand because loading `node:http` would cost more than the whole exchange.
 */
export function postEvent({ socket: path, token }: HostRecord, body: string): Promise<string | undefined> {
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    const socket = connect(path);
    socket.setTimeout(GREETING_MS, () => socket.destroy());
    socket.once("data", () => socket.setTimeout(SILENCE_MS).write(body));
    socket.on("data", (chunk) => chunks.push(chunk));
    socket.on("error", () => resolve(undefined));
    socket.on("close", () => resolve(bodyOf(Buffer.concat(chunks))));
    const head = [
      `POST ${pathOf("hook")} HTTP/1.1`,
      "Host: copydesk",
      "Connection: close",
      "Expect: 100-continue",
      `${TOKEN_HEADER}: ${token}`,
      `Content-Length: ${Buffer.byteLength(body)}`,
    ];
    socket.write(`${head.join("\r\n")}\r\n\r\n`);
  });
}

function bodyOf(received: Buffer): string | undefined {
  const response = received.subarray(received.indexOf("\r\n\r\n") + 4); // Past "100 Continue".
  const split = response.indexOf("\r\n\r\n");
  const [head, body] = [response.toString("latin1", 0, split), response.subarray(split + 4)];
  const isWhole = Number(/^content-length: (\d+)/im.exec(head)?.[1]) === body.length;
  return head.startsWith("HTTP/1.1 200") && isWhole ? body.toString() : undefined;
}
