import { connect } from "node:net";
import type { HostRecord } from "../protocol/hosts";
import { pathOf, PROGRESS_HEADER, type Request, TOKEN_HEADER } from "../protocol/messages";

/** A host that does not take the event by then is frozen or busy, and never gets it. */
const GREETING_MS = 2000;
/** A host that is working, on a slow command for instance, says so every few seconds. One that is silent is frozen. */
const SILENCE_MS = 20_000;

/**
 * Sends an event to a host and gives its answer's JSON, or undefined if it gave none. The request is
 * written by hand because loading `node:http` would cost more than the whole exchange.
 */
export function postRequest(
  { socket: path, token }: HostRecord,
  request: Request,
): Promise<string | undefined> {
  const body = JSON.stringify(request);
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let received = 0;
    let expected: Extent | undefined;
    const socket = connect(path);
    socket.setTimeout(GREETING_MS, () => socket.destroy());
    socket.once("data", () => socket.setTimeout(SILENCE_MS).write(body));
    socket.on("data", (chunk) => {
      chunks.push(chunk);
      received += chunk.length;
      expected ??= extentOf(Buffer.concat(chunks));
      if (!expected || received < expected.end) return;
      // The host closes it, which here would take longer than leaving it to the process's end.
      socket.unref();
      resolve(expected.isOk ? Buffer.concat(chunks).toString("utf8", expected.start) : undefined);
    });
    socket.on("error", () => resolve(undefined)).on("close", () => resolve(undefined));
    const head = [
      `POST ${pathOf(request.endpoint)} HTTP/1.1`,
      "Host: copydesk",
      "Connection: close",
      `${PROGRESS_HEADER}: yes`,
      "Expect: 100-continue",
      `${TOKEN_HEADER}: ${token}`,
      `Content-Length: ${Buffer.byteLength(body)}`,
    ];
    socket.write(`${head.join("\r\n")}\r\n\r\n`);
  });
}

interface Extent {
  readonly start: number;
  readonly end: number;
  readonly isOk: boolean;
}

/** Where the body lies, once the head that follows the interim responses is whole. */
function extentOf(received: Buffer): Extent | undefined {
  const heads = /^(?:HTTP\/1\.1 10\d .*\r\n\r\n)+HTTP\/1\.1 (\d+)[^]*?\ncontent-length: (\d+)[^]*?\r\n\r\n/i;
  const [head, status, length] = heads.exec(received.toString("latin1", 0, 100_000)) ?? [];
  return head ? { start: head.length, end: head.length + Number(length), isOk: status === "200" } : undefined;
}
