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
      // Closing the socket would take longer than leaving it to the process's end.
      socket.unref();
      resolve(expected.isOk ? Buffer.concat(chunks).toString("utf8", expected.start) : undefined);
    });
    socket.on("error", () => resolve(undefined)).on("close", () => resolve(undefined));
    const head = [
      `POST ${pathOf("hook")} HTTP/1.1`,
      "Host: copydesk",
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

/** Where the body lies, once the head that follows "100 Continue" is whole. */
function extentOf(received: Buffer): Extent | undefined {
  const heads = /^HTTP\/1\.1 100 .*\r\n\r\nHTTP\/1\.1 (\d+)[^]*?\ncontent-length: (\d+)[^]*?\r\n\r\n/i;
  const [head, status, length] = heads.exec(received.toString("latin1", 0, 1000)) ?? [];
  return head ? { start: head.length, end: head.length + Number(length), isOk: status === "200" } : undefined;
}
