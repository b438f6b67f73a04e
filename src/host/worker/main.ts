import { parentPort } from "node:worker_threads";
import { createBirpc } from "birpc";
import { editForChange, previewRules, viewRuleFile } from "../rule-editing";
import { type Host, startHost } from "../server/host";
import { createTypingCalls } from "./typing";

// What a VS Code window runs off the extension host's thread.

export interface WorkerEvents {
  served(path: string): void;
}

let host: Host | undefined;

const calls = {
  ...createTypingCalls(),
  viewRuleFile,
  previewRules,
  editForChange,

  async serve(configDir: string, folders: readonly string[]): Promise<string> {
    await calls.stopServing();
    host = await startHost({
      configDir,
      folders,
      kind: "window",
      onRequest: (path) => void window.served(path),
    });
    return host.recordPath;
  },

  async stopServing(): Promise<void> {
    await host?.close();
    host = undefined;
  },
};

export type WorkerCalls = typeof calls;

const window = createBirpc<WorkerEvents>(calls, {
  post: (message) => parentPort?.postMessage(message),
  on: (listener) => parentPort?.on("message", listener),
  eventNames: ["served"],
});
