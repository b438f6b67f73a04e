import { parentPort } from "node:worker_threads";
import { createBirpc } from "birpc";
import { type Assistance, assist } from "../../core/assist/assist";
import type { Settings } from "../../core/rules/schema";
import { createAssistPorts } from "../dictionary";
import { editForChange, previewRules, viewRuleFile } from "../rule-editing";
import { RuleStore } from "../rule-store";
import { type Host, startHost } from "../server/host";

// What a VS Code window runs off the extension host's thread.

export interface WorkerEvents {
  served(path: string): void;
}

const assistPorts = createAssistPorts();
let store: RuleStore | undefined;
let host: Host | undefined;

const calls = {
  viewRuleFile,
  previewRules,
  editForChange,

  async assist(
    input: string,
    options: Settings["assist"],
    configDir: string,
    cwd: string,
  ): Promise<Assistance> {
    const { config } = await (store ??= new RuleStore(configDir)).load(cwd);
    return assist(input, { ...options, words: config.assist.words }, assistPorts);
  },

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
