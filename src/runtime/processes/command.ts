import { type ChildProcess, execFile, spawn } from "node:child_process";
import { DeadlineError } from "../../engine/deadline";
import type { ProcessOutcome } from "../../engine/events/context";
import { LIMITS, messageOf } from "../../engine/limits";

// Not execa, whose loading would slow every hook that runs a command. See `npm run bench plumbing`.

/** Where a user's program runs, and for how long. */
export interface RunOptions {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly timeoutMs: number;
  /** Ends the command when its answer is no longer wanted. */
  readonly signal?: AbortSignal;
}

export const FLOODED = "it printed more than the limit of 10 MB";

/** A child left running in the background may keep the pipes open, so after an exit they get only this long. */
const DRAIN_MS = 200;
const IS_WINDOWS = process.platform === "win32";

/** Runs a user's shell line. The input goes to its standard input, and never into the line. */
export function runCommand(
  command: string,
  input: string,
  { cwd, env, timeoutMs, signal }: RunOptions,
): Promise<ProcessOutcome> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    // Detached, it leads a process group, which can be ended as one.
    const child = spawn(command, { cwd, env, shell: true, detached: !IS_WINDOWS, windowsHide: true });
    const output = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
    let size = 0;
    let timer = setTimeout(() => fail(new DeadlineError(timeoutMs)), timeoutMs);

    function stopListening(): void {
      clearTimeout(timer);
      signal?.removeEventListener("abort", cancel);
      child.removeAllListeners("exit").removeAllListeners("close");
      for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
    }
    function fail(error: Error): void {
      stopListening();
      endTree(child);
      reject(error);
    }
    function cancel(): void {
      fail(new Error("it was cancelled"));
    }
    function finish(): void {
      stopListening();
      const [stdout, stderr] = [
        Buffer.concat(output.stdout).toString(),
        Buffer.concat(output.stderr).toString(),
      ];
      if (child.exitCode === null) reject(new Error(`it was ended by ${child.signalCode ?? "a signal"}`));
      else resolve({ exitCode: child.exitCode, stdout, stderr });
    }

    for (const name of ["stdout", "stderr"] as const) {
      child[name].on("data", (chunk: Buffer) => {
        if ((size += chunk.length) > LIMITS.handlerOutput) fail(new Error(FLOODED));
        else output[name].push(chunk);
      });
    }
    signal?.addEventListener("abort", cancel);
    child.on("error", (error) => fail(new Error(`it could not start (${messageOf(error)})`)));
    child.on("close", finish).on("exit", () => {
      clearTimeout(timer);
      // After the timer, one more turn of the event loop reads what a busy host has not read yet.
      timer = setTimeout(() => setImmediate(finish), DRAIN_MS);
    });
    // A handler need not read its input.
    child.stdin.on("error", () => undefined).end(input);
  });
}

function endTree({ pid }: ChildProcess): void {
  if (pid === undefined) return;
  try {
    if (IS_WINDOWS)
      execFile("taskkill", ["/pid", String(pid), "/T", "/F"], { windowsHide: true }, () => undefined);
    else process.kill(-pid, "SIGKILL");
  } catch {
    // The group has ended by itself.
  }
}
