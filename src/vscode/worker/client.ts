import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { type BirpcReturn, createBirpc } from "birpc";
import type { WorkerCalls, WorkerEvents } from "./main";

/** A worker thread that starts on first use, and again after a crash. */
export class WorkerClient {
  private running?: { readonly thread: Worker; readonly calls: BirpcReturn<WorkerCalls> };

  constructor(private readonly events: Partial<WorkerEvents> = {}) {}

  get isRunning(): boolean {
    return this.running !== undefined;
  }

  get calls(): BirpcReturn<WorkerCalls> {
    if (this.running) return this.running.calls;
    const thread = new Worker(join(__dirname, "worker.js"));
    const calls = createBirpc<WorkerCalls>(this.events, {
      post: (message) => thread.postMessage(message),
      on: (listener) => thread.on("message", listener),
      // Rules have deadlines of their own, and a replay can take minutes.
      timeout: -1,
    });
    const forget = (cause: unknown): void => {
      if (this.running?.thread === thread) this.running = undefined;
      calls.$close(cause instanceof Error ? cause : new Error("Copydesk's worker stopped."));
    };
    thread.once("error", forget).once("exit", forget);
    this.running = { thread, calls };
    return calls;
  }

  async dispose(): Promise<void> {
    await this.running?.thread.terminate();
  }
}
