import type { PipeAnswer, Response } from "../../../runtime/protocol/messages";
import { splitIntoParts } from "../../../runtime/protocol/parts";
import { launcherCommand } from "../../../runtime/protocol/places";
import type { Client } from "./client";
import { StartLimit } from "./start-limit";

/** Sends requests to `copydesk host --stdio`, a child that lasts as long as the session. It needs no socket. */
export class PipeTransport {
  private readonly starts = new StartLimit();
  private child?: Promise<Child>;
  private lastFailure: unknown;

  async send(client: Client, configDir: string, json: string, timeoutMs: number): Promise<Response> {
    const wasRunning = this.child !== undefined;
    if (!wasRunning && !this.starts.allowsOneMore()) throw this.lastFailure;
    const opening = (this.child ??= Child.open(client, configDir));
    let child: Child | undefined;
    let line: PipeAnswer;
    try {
      child = await opening;
      line = await child.request(client, json, timeoutMs);
    } catch (error) {
      if (child && client.isCancelled()) throw error;
      this.lastFailure = error;
      if (this.child === opening) this.child = undefined;
      child?.close(client);
      // One that had been running may have been killed, which a new one can make good.
      if (wasRunning && child?.hasExited) return this.send(client, configDir, json, timeoutMs);
      throw error;
    }
    if ("error" in line) throw new Error(line.error);
    return line.response;
  }
}

/** Requests and answers are lines of JSON with an id, so that several can be under way at once. */
class Child {
  hasExited = false;
  private lastId = 0;
  private unread = "";
  private errors = "";
  private readonly waiting = new Map<number, (answer: PipeAnswer | Error) => void>();

  private constructor(private readonly token: unknown) {}

  static async open(client: Client, configDir: string): Promise<Child> {
    const { token } = await client.process.open({ argv: launcherCommand(configDir, "host", "--stdio") });
    return new Child(token);
  }

  async request(client: Client, json: string, timeoutMs: number): Promise<PipeAnswer> {
    const { token } = this;
    const id = ++this.lastId;
    const answered = new Promise<PipeAnswer | Error>((resolve) => this.waiting.set(id, resolve));
    const timer = client.after(timeoutMs, () =>
      this.settle(id, new Error("Copydesk did not answer in time")),
    );
    try {
      // The parts are queued in one go, so that those of two requests do not mix.
      const parts = splitIntoParts(`{"id":${id},"request":${json}}\n`);
      // If the child is gone, the next read says why.
      await Promise.allSettled(parts.map((text) => client.process.send({ token, text })));
      // Each hook reads by itself, since only the time spent in its own calls is free. Any read may bring any answer.
      while (this.waiting.has(id)) await Promise.race([answered, this.readOnce(client)]);
      const answer = await answered;
      if (answer instanceof Error) throw answer;
      return answer;
    } finally {
      timer.cancel();
      this.waiting.delete(id);
    }
  }

  close(client: Client): void {
    client.process.close({ token: this.token }).catch(() => undefined);
  }

  private settle(id: number, answer: PipeAnswer | Error): void {
    this.waiting.get(id)?.(answer);
    this.waiting.delete(id);
  }

  private async readOnce(client: Client): Promise<void> {
    const piece = await client.process.read({ token: this.token });
    if ("exit" in piece) {
      this.hasExited = true;
      const error = new Error(this.errors.trim().slice(0, 300) || "Copydesk's process ended");
      for (const id of this.waiting.keys()) this.settle(id, error);
    } else if (piece.stream === "stderr") {
      this.errors = (this.errors + piece.text).slice(0, 1000);
    } else {
      const lines = (this.unread + piece.text).split("\n");
      this.unread = lines.pop() ?? "";
      for (const line of lines) {
        const answer = JSON.parse(line) as PipeAnswer;
        this.settle(answer.id, answer);
      }
    }
  }
}
