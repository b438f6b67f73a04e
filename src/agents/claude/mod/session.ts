import { matchingFilters } from "../../../engine/event-filter";
import type { AgentEvent, EventType } from "../../../engine/events/event";
import type { Outcome } from "../../../engine/events/outcome";
import { messageOf } from "../../../engine/limits";
import type { Subscriptions } from "../../../engine/subscriptions";
import type { Caller, Endpoint, Endpoints } from "../../../runtime/protocol/messages";
import { callerFolders, isNetworkPath } from "../../../runtime/protocol/places";
import { hasRuleFile } from "../../../runtime/protocol/rule-search";
import type { SlashAnswer, SlashCommand } from "../../../runtime/protocol/slash-command";
import { modCovers, readConnectedProjects } from "../connected-projects";
import type { ModEvents } from "../mod-messages";
import type { Client, Surroundings } from "./client";
import type { Memory } from "./memory";
import { keepMemory, restoreMemory } from "./reloads";

/** How long the steps of one turn share their subscriptions. The rules themselves are read for every event. */
const SUBSCRIPTIONS_LAST_MS = 1000;

/** The client draws only the first 2,000 UTF-16 units of a notice. */
const DRAWN_PART = /.{1,900}/gsu;

const PAUSED = "paused · /copydesk resume";

const NO_RULES: Subscriptions = {
  events: [],
  holdsReplies: false,
  handlesChunks: false,
  mayRedraft: false,
  resultsCanWait: false,
  readsContextUse: false,
  completesPrompts: false,
  marksReplies: false,
};

/** The session as one hook sees it. */
export class Session {
  private location?: Promise<[id: string, cwd: string, root: string]>;

  constructor(
    readonly client: Client,
    readonly memory: Memory,
  ) {}

  get subscriptions(): Subscriptions {
    return this.memory.subscriptions ?? NO_RULES;
  }

  wants(type: EventType): boolean {
    return this.subscriptions.events.some((filter) => filter.type === type);
  }

  async id(): Promise<string> {
    return (await this.locate())[0];
  }

  /** False in `claude -p`. */
  async hasScreen(): Promise<boolean> {
    return (await this.client.session.surfaces().catch(() => [])).length > 0;
  }

  /** Whether the user sees what `tell` writes. */
  async showsNotices(): Promise<boolean> {
    return !(await this.surroundings()).hidesNotices && this.hasScreen();
  }

  /** Never rejects. */
  async subscribeIfNew(): Promise<void> {
    if (!this.memory.hasSubscribed) await this.subscribe();
  }

  /** Asks now for the folder that this hook's requests will name. */
  noteLocation(): void {
    this.locate().catch(() => undefined);
  }

  /** Never rejects. */
  async subscribeIfStale(): Promise<void> {
    this.noteLocation();
    if (Date.now() - this.memory.subscribedAt >= SUBSCRIPTIONS_LAST_MS) await this.subscribe();
  }

  /** Asks which events the rules need. It never rejects, and with no rule file it starts nothing. */
  async subscribe(): Promise<void> {
    const { client, memory } = this;
    try {
      await restoreMemory(client, memory);
      const [{ sessionId, cwd }, { configDir }] = await Promise.all([this.caller(), this.surroundings()]);
      memory.isConnected ??= modCovers(await readConnectedProjects(client.files, configDir), cwd);
      if (!memory.isConnected) return;
      this.endPauseOfOtherSession(sessionId);
      // The client will not look at files on a network path, so there the host has to.
      const mayHaveRules =
        [cwd, configDir].some(isNetworkPath) || (await hasRuleFile(client.files, configDir, cwd));
      const outcome = mayHaveRules ? await this.request({ type: "subscribe" }) : {};
      memory.subscriptions = outcome.subscriptions;
      memory.subscribedAt = Date.now();
      memory.hasToldOfOutage = false;
      await this.claim(sessionId);
      this.tell(outcome.notices);
    } catch (error) {
      if (!memory.subscriptions) this.tellOfOutage(error);
    } finally {
      memory.hasSubscribed ||= !client.isCancelled();
      await keepMemory(client, memory);
    }
  }

  /** Sends an event if the rules need it, and shows its messages. If no host answers, it follows the rules' `onError`. */
  async send(event: AgentEvent): Promise<Outcome> {
    await this.subscribeIfNew();
    if (matchingFilters(this.subscriptions.events, event).length === 0) return {};
    try {
      const outcome = await this.request(event);
      this.tell([...(outcome.relays ?? []), ...(outcome.notices ?? [])]);
      return outcome;
    } catch (error) {
      const reason = this.noticeIfWithheld(event, error);
      const texts = "texts" in event ? event.texts.map(() => reason ?? "") : undefined;
      return reason ? { text: reason, texts, denial: { reason, isCorrectable: true } } : {};
    }
  }

  /** The same for a tool's result, which is kept for the next request if nothing has to be decided about it. */
  async sendResult(event: AgentEvent<"tool-result">): Promise<Outcome> {
    const canWait =
      this.subscriptions.resultsCanWait && this.wants("tool-result") && event.call.id !== undefined;
    if (!canWait) return this.send(event);
    const [sessionId, shellFolder] = await this.locate();
    const result = { event: { ...event, output: undefined }, time: Date.now(), shellFolder };
    return this.memory.waitingResults.add(sessionId, result) ? {} : this.send(event);
  }

  /** Rejects if no host answers. */
  async request(event: AgentEvent): Promise<Outcome> {
    const needsContext =
      this.subscriptions.readsContextUse || event.type === "turn-end" || event.type === "session-start";
    const context = needsContext && event.type !== "reply-stream" ? await this.client.context() : undefined;
    const body: ModEvents = { events: [event], underPolicy: this.memory.underPolicy };
    const earlierResults = this.memory.waitingResults.of(await this.id());
    const outcome = await this.call("events", body, { context, earlierResults });
    this.memory.waitingResults.delete(earlierResults);
    if (outcome.changes && !event.subagent) this.memory.reply?.add(outcome.changes);
    return outcome;
  }

  /** Rejects if no host answers. */
  command(command: SlashCommand): Promise<SlashAnswer> {
    const body: ModEvents & Endpoints["command"]["body"] = {
      command,
      events: [],
      underPolicy: this.memory.underPolicy,
    };
    return this.call("command", body);
  }

  async call<E extends Endpoint>(
    endpoint: E,
    body: Endpoints[E]["body"],
    more?: Pick<Caller, "context" | "earlierResults">,
  ): Promise<Endpoints[E]["answer"]> {
    const request = { endpoint, body, caller: { ...(await this.caller()), ...more } };
    return (await this.memory.link.ask(
      this.client,
      await this.surroundings(),
      request,
    )) as Endpoints[E]["answer"];
  }

  /** The client puts the mod's name before each line by itself. */
  tell(messages: readonly string[] = []): void {
    for (const line of messages.flatMap((message) => message.split("\n")))
      for (const [part] of line.matchAll(DRAWN_PART)) this.client.ui.log(part);
  }

  /** Sets the mod's one line under the prompt box. A pause always shows there. */
  showStatus(text: string | undefined): void {
    const parts = [this.memory.pausedSession && PAUSED, text].filter(Boolean);
    this.client.ui.status(parts.length > 0 ? parts.join(" · ") : undefined);
  }

  /** The notice to put in place of a text that no host could review, or undefined if the text may pass. */
  noticeIfWithheld(event: AgentEvent, error: unknown): string | undefined {
    if (matchingFilters(this.subscriptions.events, event).some(({ failsClosed }) => failsClosed)) {
      return `[Copydesk withheld this text because it could not be checked (${messageOf(error)}). Run "copydesk connect" again, or "copydesk disconnect".]`;
    }
    this.tellOfOutage(error);
    return undefined;
  }

  private tellOfOutage(error: unknown): void {
    if (this.memory.hasToldOfOutage || this.client.isCancelled()) return;
    this.memory.hasToldOfOutage = true;
    this.tell([`Replies are not being checked (${messageOf(error)}). Run "copydesk connect" again.`]);
  }

  private endPauseOfOtherSession(sessionId: string): void {
    const { memory } = this;
    if (memory.pausedSession === undefined || memory.pausedSession === sessionId) return;
    memory.pausedSession = undefined;
    this.showStatus(undefined);
    this.tell(["The pause ended with the last session. Your rules are on again."]);
  }

  /** The bridge is silenced only once the mod has shown that it can serve the session. */
  private async claim(sessionId: string): Promise<void> {
    if (this.memory.claimed === sessionId) return;
    await this.client.claimSession(sessionId);
    this.memory.claimed = sessionId;
  }

  private surroundings(): Promise<Surroundings> {
    return (this.memory.surroundings ??= this.client.surroundings());
  }

  /** Asked for once in a hook. A step does so while its request is on its way. */
  private locate(): NonNullable<Session["location"]> {
    const { session } = this.client;
    return (this.location ??= Promise.all([session.id(), session.cwd(), session.root()]));
  }

  private async caller(): Promise<Caller> {
    const { memory, client } = this;
    const [[sessionId, cwd, root], { hidesNotices }] = await Promise.all([
      this.locate(),
      this.surroundings(),
    ]);
    if (memory.transcript?.sessionId !== sessionId) {
      const path = client.session.info().then(
        ({ transcriptPath }) => transcriptPath || undefined,
        () => undefined,
      );
      memory.transcript = { sessionId, path };
    }
    const { permissionMode } = memory;
    return {
      sessionId,
      ...callerFolders(cwd, root),
      transcriptPath: await memory.transcript.path,
      permissionMode,
      hidesNotices,
      isPaused: memory.pausedSession === sessionId,
    };
  }
}
