import { buildSync } from "esbuild";
import { ROOT } from "../scripts/paths";
import { printTable } from "./support/figures";
import { Home, mediansOf } from "./support/processes";

const ROUNDS = 40;

/** Runs a script beside a socket at `path` that gives one fixed answer. */
const withHost = (script: string): string => `
  const path = "\\0copydesk-bench-" + process.pid;
  require("node:net")
    .createServer((socket) => socket.end("HTTP/1.1 200 OK\\r\\ncontent-length: 0\\r\\n\\r\\n"))
    .listen(path, () => ${script});`;

/** Each job as Copydesk does it, and as a library or Node's usual module would. Each is a process of its own, as a hook is. */
const JOBS: Record<string, readonly [ours: string, usual: string]> = {
  "a request to a host: node:net against node:http": [
    withHost(
      'require("node:net").connect(path).end("POST / HTTP/1.1\\r\\n\\r\\n").on("data", () => process.exit())',
    ),
    withHost(
      'require("node:http").request({ socketPath: path, method: "POST" }, () => process.exit()).end()',
    ),
  ],
  "standard input and output: descriptors against streams": [
    'const fs = require("node:fs"); fs.writeSync(1, fs.readFileSync(0))',
    "process.stdin.pipe(process.stdout)",
  ],
  "a handler: node:child_process against execa": [
    'require("node:child_process").spawn("cat", { shell: true }).stdin.end("x")',
    'import { execa } from "execa"; void execa("cat", { shell: true, input: "x" })',
  ],
  "a hash: @noble/hashes against node:crypto": [
    'import { sha256 } from "@noble/hashes/sha2.js"; sha256(new Uint8Array(9))',
    'require("node:crypto").createHash("sha256").update("x").digest()',
  ],
};

export function benchPlumbing(): Promise<void> {
  return Home.with({}, (home) => {
    const runner = (name: string, contents: string): (() => string) => {
      const outfile = home.write(name, "");
      buildSync({
        stdin: { contents, resolveDir: ROOT },
        outfile,
        bundle: true,
        minify: true,
        platform: "node",
      });
      return () => home.run([process.execPath, outfile], "x", /^x?$/);
    };
    const rows = Object.entries(JOBS).map(([job, [ours, usual]]) => {
      const medians = mediansOf({ ours: runner("ours.js", ours), usual: runner("usual.js", usual) }, ROUNDS);
      return [job, `${(medians.usual / medians.ours).toFixed(2)}×`];
    });
    printTable([["A whole process", "the usual way takes"], ...rows]);
  });
}
