import { fstatSync, readSync, writeSync } from "node:fs";
import { LARGEST_EVENT } from "./protocol/messages";

// Descriptors, because setting up the streams slows every hook down. See `npm run bench plumbing`.

/** All of standard input, or undefined past the limit. */
export async function readStandardInput(): Promise<Buffer | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of inputChunks()) {
    if ((size += chunk.length) > LARGEST_EVENT) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function* inputChunks(): AsyncGenerator<Buffer> {
  try {
    for (;;) {
      const buffer = Buffer.allocUnsafe(65_536);
      const size = readSync(0, buffer);
      if (size === 0) return;
      yield buffer.subarray(0, size);
    }
  } catch {
    // Reading directly is quicker than setting up a stream, but a non-blocking pipe refuses it.
    yield* process.stdin as AsyncIterable<Buffer>;
  }
}

/** Setting up `process.stdout` takes longer than a host's answer, so it is only for a terminal or a full pipe. */
export function outputTo(name: "stdout" | "stderr"): (text: string) => void {
  const fd = name === "stdout" ? 1 : 2;
  let stream: NodeJS.WriteStream | undefined;
  return (text) => {
    let rest = Buffer.from(text);
    try {
      if (!stream && !fstatSync(fd).isCharacterDevice())
        while (rest.length > 0) rest = rest.subarray(writeSync(fd, rest));
    } catch {
      // The stream waits for a slow reader, and ignores one that has gone, as `head` does.
    }
    if (rest.length > 0) (stream ??= process[name].on("error", () => undefined)).write(rest);
  };
}
