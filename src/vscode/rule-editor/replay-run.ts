import type * as vscode from "vscode";
import type { FromPage, ReplayReport, ToPage } from "../../editor/messages";
import type { OpenRuleFile } from "../../editor/service/stack";
import { WorkerClient } from "../worker/client";

const DAY = 86_400_000;

/** A page's replay. It has a worker of its own, so that the preview never waits for it. */
export class ReplayRun implements vscode.Disposable {
  private readonly worker = new WorkerClient({
    replaying: (share) => this.send({ type: "replaying", share }),
  });

  constructor(private readonly send: (message: ToPage) => void) {}

  async start(
    file: OpenRuleFile,
    { changes, days, isForProject }: Extract<FromPage, { type: "replay" }>,
  ): Promise<void> {
    if (this.worker.isRunning) return;
    let report: ReplayReport | undefined;
    try {
      const since = days ? new Date(Date.now() - days * DAY) : undefined;
      report = await this.worker.calls.replay(file, { changes, since, isForProject });
    } finally {
      await this.worker.dispose();
      this.send({ type: "replayed", report });
    }
  }

  cancel(): void {
    // The worker may end before it answers.
    if (this.worker.isRunning) this.worker.calls.cancelReplay().catch(() => undefined);
  }

  dispose(): void {
    void this.worker.dispose();
  }
}
