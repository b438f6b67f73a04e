import type { Policy, ReplyPlan, SessionRef } from "../protocol/messages";
import { hasRuleFile } from "../protocol/rule-search";
import type { Step } from "./api";
import type { Client } from "./client";
import { HostLink } from "./host-link";
import { askForRedraft } from "./redraft";

const PASS: Policy = { mode: "pass", onError: "allow", notices: [] };

/** What the mod keeps from one step to the next. */
export class Memory {
  readonly link = new HostLink();
  /** For when the host is gone. */
  lastPolicy?: Policy;
  hasToldOfOutage = false;
}

/** Gets one step's texts reviewed. No method throws: a hook that throws while it holds text loses that text. */
export class Reviewer {
  constructor(
    private readonly client: Client,
    private readonly memory: Memory,
    private readonly step: Step,
    private readonly signal: AbortSignal,
  ) {}

  async policy(): Promise<Policy> {
    const { client, memory } = this;
    try {
      const session = await this.session();
      if (!(await hasRuleFile(client.files, await client.configDir(), session.cwd))) return PASS;
      await client.claimSession(session.session_id);
      memory.lastPolicy = await memory.link.ask(client, "policy", session);
      memory.hasToldOfOutage = false;
      for (const notice of memory.lastPolicy.notices) this.tell(notice);
    } catch (error) {
      if (!memory.lastPolicy) this.tellOfOutage(error);
    }
    return memory.lastPolicy ?? PASS;
  }

  /** The text to release in place of a draft. */
  async review(draft: string): Promise<string> {
    let plan: ReplyPlan | undefined;
    try {
      plan = await this.plan(draft, 0);
      for (let redraftsMade = 1; plan.redraftPrompt && !this.signal.aborted; redraftsMade++) {
        this.status("Copydesk is asking for a new draft…");
        plan = await this.plan(await askForRedraft(this.client, this.step, plan.redraftPrompt), redraftsMade);
      }
    } catch (error) {
      if (!plan) return this.unreviewed(draft, error);
      if (!this.signal.aborted) this.tell(`No new draft could be had (${causeOf(error)}).`);
    }
    return this.signal.aborted ? "" : this.deliver(plan);
  }

  status(text: string | undefined): void {
    if (!this.step.agentId) this.client.ui.status(text);
  }

  private async session(): Promise<SessionRef> {
    const [session_id, cwd] = await Promise.all([this.client.session.id(), this.client.session.cwd()]);
    return { session_id, cwd };
  }

  private async plan(text: string, redraftsMade: number): Promise<ReplyPlan> {
    return this.memory.link.ask(this.client, "draft", { ...(await this.session()), text, redraftsMade });
  }

  private async deliver({ text, notices, caveat }: ReplyPlan): Promise<string> {
    for (const notice of notices) this.tell(notice);
    if (!caveat) return text;
    // `claude -p` prints the reply and nothing else, so there the caveat has to be a part of it.
    const hasScreen = (await this.client.session.surfaces().catch(() => [])).length > 0;
    if (!hasScreen && !this.step.agentId) return `${text}\n\n[Copydesk: ${caveat}]`;
    this.tell(caveat);
    return text;
  }

  private unreviewed(draft: string, error: unknown): string {
    if (this.memory.lastPolicy?.onError === "block") {
      return `[Copydesk withheld this text because it could not be checked (${causeOf(error)}). Run "copydesk connect" again, or "copydesk disconnect".]`;
    }
    this.tellOfOutage(error);
    return draft;
  }

  private tellOfOutage(error: unknown): void {
    if (this.memory.hasToldOfOutage) return;
    this.memory.hasToldOfOutage = true;
    this.tell(`Replies are not being checked (${causeOf(error)}). Run "copydesk connect" again.`);
  }

  private tell(notice: string): void {
    this.client.ui.log(notice);
  }
}

function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
