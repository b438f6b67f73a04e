import type { ListName } from "../../engine/config";
import type { Recorder } from "../../engine/events/context";
import type { Caller } from "../protocol/messages";
import type { LoadedRules } from "../rules/rule-store";
import type { AuditLog } from "./audit-log";
import type { Firings } from "./firings";

/** Collects what one request logs, so that the answer need not wait for the disk. */
export class RequestRecorder implements Recorder {
  private queued?: (() => Promise<void>)[] = [];

  constructor(
    private readonly caller: Caller,
    private readonly loaded: LoadedRules,
    private readonly auditLog: AuditLog,
    private readonly firings: Firings,
  ) {}

  audit(entry: Parameters<Recorder["audit"]>[0]): void {
    if (this.loaded.config.audit === "off") return;
    const common = { time: new Date().toISOString(), session: this.caller.sessionId, cwd: this.caller.cwd };
    this.queue(async () => this.auditLog.append({ ...common, ...(await entry()) }));
  }

  fired(list: ListName, ids: readonly string[]): void {
    this.queue(() => this.firings.record(list, ids, this.loaded.root, this.caller.sessionId));
  }

  /** Writes what has been collected, and from now on writes at once. */
  async flush(): Promise<void> {
    const { queued = [] } = this;
    this.queued = undefined;
    for (const write of queued) await write();
  }

  /** A record that cannot be written never costs the user a reply. */
  private queue(write: () => Promise<void>): void {
    const attempt = (): Promise<void> => write().catch(() => undefined);
    if (this.queued) this.queued.push(attempt);
    else void attempt();
  }
}
