import type { Caller, Hint, HookAnswer, Policy, Route, Routes } from "../../../runtime/protocol/messages";
import { ruleFolder } from "../../../runtime/protocol/places";
import { hasRuleFile } from "../../../runtime/protocol/rule-search";
import { modCovers, readConnectedProjects } from "../connected-projects";
import type { PromptBox } from "./api";
import type { Client } from "./client";
import { causeOf } from "./errors";
import { HostLink } from "./host-link";

/** How long the steps of one turn share a policy. The rules themselves are read for every question. */
const POLICY_LASTS_MS = 1000;

const NO_RULES: Policy = { mode: "pass", wants: [], failsClosed: [], notices: [] };

/** What the mod keeps from one hook to the next. */
export class Memory {
  readonly link = new HostLink();
  /** The last that a host gave. It outlives the host. */
  policy?: Policy;
  policyAt = 0;
  claimed?: string;
  /** Each call on the client takes time, and these two never change. */
  surroundings?: Promise<[configDir: string, entrypoint: string | undefined]>;
  hasToldOfOutage = false;
  /** False where `connect --project` has named other projects only. */
  isConnected?: boolean;
  /** From the last of the client's own events, for users' handlers. */
  details: Pick<Caller, "transcript_path" | "permission_mode"> = {};
  turn = newTurn();
  /** Whether the latest prompt came from a person. */
  isTyped = true;
  /** What `tool.call` learned, for the later hook that can act on it, by the id of the call. */
  readonly toolAnswers = new Map<string | undefined, HookAnswer["hookSpecificOutput"]>();
  /** The hint, if there is one, was made for exactly this box. */
  readonly typing: { box: PromptBox; changes: number; hint?: Hint; refreshing?: Promise<unknown> } = {
    changes: 0,
    box: { text: "", cursor: 0 },
  };
}

export function newTurn(): { sources: string[]; redraftsMade: number; pendingRedraft?: string } {
  return { sources: [], redraftsMade: 0 };
}

/** The session as one hook sees it. */
export class Session {
  private known?: Promise<[id: string, cwd: string, root: string]>;

  constructor(
    readonly client: Client,
    readonly memory: Memory,
  ) {}

  get policy(): Policy {
    return this.memory.policy ?? NO_RULES;
  }

  /** Never rejects. */
  async recentPolicy(): Promise<Policy> {
    const isRecent = Date.now() - this.memory.policyAt < POLICY_LASTS_MS;
    this.whereabouts().catch(() => undefined);
    return isRecent ? this.policy : this.refreshPolicy();
  }

  /** Never rejects. With no rule file, it starts nothing. */
  async refreshPolicy(): Promise<Policy> {
    const { client, memory } = this;
    try {
      const [caller, [configDir]] = await Promise.all([this.caller(), this.surroundings()]);
      memory.isConnected ??= modCovers(await readConnectedProjects(client.files, configDir), caller.cwd);
      if (!memory.isConnected) return NO_RULES;
      if (memory.claimed !== caller.session_id) await client.claimSession(caller.session_id);
      memory.claimed = caller.session_id;
      const hasRules = await hasRuleFile(client.files, configDir, caller.cwd);
      memory.policy = hasRules ? await this.ask("policy", {}) : undefined;
      [memory.policyAt, memory.hasToldOfOutage] = [Date.now(), false];
      this.tell(this.policy.notices);
    } catch (error) {
      if (!memory.policy) this.tellOfOutage(error);
    }
    return this.policy;
  }

  wants(name: string): boolean {
    return this.policy.wants.includes(name);
  }

  async ask<R extends Route>(route: R, body: Routes[R]["body"]): Promise<Routes[R]["answer"]> {
    const [configDir] = await this.surroundings();
    return this.memory.link.ask(this.client, configDir, await this.caller(), route, body);
  }

  tell(notices: readonly string[]): void {
    for (const notice of notices) this.client.ui.log(notice);
  }

  /** The notice to put in place of a text that no host could review, or undefined if the text may pass. */
  standInFor(channel: string, error: unknown): string | undefined {
    if (this.policy.failsClosed.includes(channel)) {
      return `[Copydesk withheld this text because it could not be checked (${causeOf(error)}). Run "copydesk connect" again, or "copydesk disconnect".]`;
    }
    this.tellOfOutage(error);
    return undefined;
  }

  private tellOfOutage(error: unknown): void {
    if (this.memory.hasToldOfOutage) return;
    this.memory.hasToldOfOutage = true;
    this.tell([`Replies are not being checked (${causeOf(error)}). Run "copydesk connect" again.`]);
  }

  private surroundings(): NonNullable<Memory["surroundings"]> {
    return (this.memory.surroundings ??= Promise.all([this.client.configDir(), this.client.entrypoint()]));
  }

  /** Asked for once in a hook. A step does so while its request is on its way. */
  private whereabouts(): NonNullable<Session["known"]> {
    const { session } = this.client;
    return (this.known ??= Promise.all([session.id(), session.cwd(), session.root()]));
  }

  private async caller(): Promise<Caller> {
    const [[session_id, cwd, root], [, entrypoint]] = await Promise.all([
      this.whereabouts(),
      this.surroundings(),
    ]);
    const context = this.wants("context") ? await this.client.context() : undefined;
    return {
      via: "mod",
      session_id,
      cwd: ruleFolder(cwd, root),
      ...this.memory.details,
      entrypoint,
      context,
    };
  }
}
