import { resolve } from "node:path";
import type { Config } from "../config/resolve";
import type { ListName } from "../config/schema/rule";
import type { Channel } from "../engine/channels";
import { applyHandlers, type TextEvent } from "../engine/handlers/apply";
import type { Ports } from "../engine/ports";
import { auditDetails, type AuditEntry } from "../engine/review/audit-entry";
import { findingsTo, type Verdict } from "../engine/review/verdict";
import { warnings } from "../engine/review/wording";
import type { Rule } from "../engine/rule";
import type { Caller } from "./protocol/messages";
import { describeProblems, type LoadedRules } from "./rules/rule-store";
import type { AuditLog } from "./storage/audit-log";
import type { Firings } from "./storage/firings";
import type { State } from "./storage/state";
import { readIfText } from "./text-input";

const MOST_PROBLEMS_TOLD = 5;

/** One request to the desk: who asks, the rules in force there, and what the user is to be told. */
export class Visit {
  readonly notices: string[] = [];
  readonly config: Config;
  private records?: (() => Promise<void>)[] = [];

  constructor(
    readonly caller: Caller,
    readonly loaded: LoadedRules,
    readonly ports: Ports,
    readonly state: State,
    private readonly audit: AuditLog,
    private readonly firings: Firings,
  ) {
    this.config = loaded.config;
  }

  /** An event's own keys, with those that every handler gets. */
  payload(event: object): object {
    const { session_id, cwd, transcript_path = null, permission_mode = null } = this.caller;
    return { session_id, cwd, transcript_path, permission_mode, ...event };
  }

  readFile(path: string): Promise<string | undefined> {
    return readIfText(resolve(this.caller.cwd, path));
  }

  handle(name: TextEvent, verdict: Verdict, event: object): Promise<Verdict> {
    return applyHandlers(name, this.config.handlers, verdict, this.payload(event), this.ports);
  }

  /** Logs a verdict, and notes its warnings. A rule that keeps failing is mentioned once a session. */
  async conclude(channel: Channel, verdict: Verdict, applied?: readonly Rule[]): Promise<void> {
    this.log(channel, verdict, applied);
    const warned = findingsTo("warn", verdict);
    const isNew = await Promise.all(
      warned.map(async ({ isFailure, rule }) => !isFailure || this.isNews(`failure of ${rule}`)),
    );
    this.notices.push(...warnings({ ...verdict, findings: warned.filter((_, i) => isNew[i]) }));
  }

  log(channel: Channel, verdict: Verdict, applied?: readonly Rule[]): void {
    const { config, ports } = this;
    if (verdict.findings.length === 0) return;
    this.append(async () => ({ channel, ...(await auditDetails(verdict, config, ports, applied)) }));
    this.noteFirings(
      "rules",
      verdict.findings.flatMap(({ rule, isFailure }) => (isFailure ? [] : rule)),
    );
  }

  logNudge(rule: string, action: "block" | "warn", message: string): void {
    const decision = action === "block" ? "deny" : "allow";
    this.append(() => Promise.resolve({ channel: "nudge", decision, findings: [{ rule, action, message }] }));
  }

  noteFirings(list: ListName, ids: readonly string[]): void {
    this.keep(() => this.firings.record(list, ids, this.loaded.root));
  }

  /** Writes what has been logged, and from now on whatever is logged at once. */
  async writeRecords(): Promise<void> {
    const { records = [] } = this;
    this.records = undefined;
    for (const write of records) await write();
  }

  /** Notes what this session has not yet been told about its rule files. */
  async tellOfRuleFiles(): Promise<void> {
    for (const notice of describeProblems(this.loaded, MOST_PROBLEMS_TOLD)) {
      if (await this.isNews(notice)) this.notices.push(notice);
    }
  }

  isNews(subject: string): Promise<boolean> {
    return this.state.claim("told", `${this.caller.session_id}\n${subject}`);
  }

  private append(details: () => Promise<Omit<AuditEntry, "version" | "time" | "session" | "cwd">>): void {
    const { session_id: session, cwd } = this.caller;
    const time = this.ports.now().toISOString();
    if (this.config.audit !== "off")
      this.keep(async () => this.audit.append({ time, session, cwd, ...(await details()) }));
  }

  /** A record that cannot be written never costs the user a reply. */
  private keep(write: () => Promise<void>): void {
    const attempt = (): Promise<void> => write().catch(() => undefined);
    if (this.records) this.records.push(attempt);
    else void attempt();
  }
}
