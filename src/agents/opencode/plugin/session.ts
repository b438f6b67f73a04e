import type { Message, Part, PluginInput, Responder, ToolResult, ToolUse } from "./api";
import { isOneShot, type Link, type Sender } from "./link";
import { dropUnneededRedrafts, ownPart, purposeOf, redraftsInTurn } from "./own-messages";

/** Applies the rules to one session. It holds no rule logic, and only carries out the answers. */
export class Session {
  /** Why a start is still to be sent, if it is. */
  private start?: { lostContext: boolean };
  private responder: Responder = {};
  private redraftsMade = 0;
  private wasContinued = false;
  /** Set while the newest text may be the last of its turn. */
  private lastReply?: string;
  /** Tools' errors as the model gets them, by their text. */
  private readonly errors = new Map<string, string>();

  constructor(
    private readonly id: string,
    private readonly sender: Sender,
    private readonly link: Link,
    private readonly client: PluginInput["client"],
  ) {
    this.start = sender.agent_id ? undefined : { lostContext: false };
  }

  async onPrompt(info: Message["info"], parts: Part[]): Promise<void> {
    if (parts.some(purposeOf)) return;
    this.wasContinued = false;
    const texts = parts.filter(({ type }) => type === "text");
    const [typed, attached] = [
      texts.filter((part) => !part.synthetic),
      texts.filter((part) => part.synthetic),
    ];
    const answer = await this.link.send("Prompt", this.sender, { texts: textsOf(typed) });
    if (answer.denial) {
      await this.link.show(answer.denial);
      throw new Error(answer.denial);
    }
    replaceTexts(typed, answer.texts);
    if (attached.length > 0) {
      const keys = { channel: "prompt", texts: textsOf(attached) } as const;
      replaceTexts(attached, (await this.link.send("OtherText", this.sender, keys)).texts);
    }
    const text = [await this.briefing(), answer.toModel].filter(Boolean).join("\n\n");
    // Parts are stored in the order of their ids.
    const id = `${parts.at(-1)?.id ?? "prt"}z`;
    if (text) parts.push({ type: "text", text, synthetic: true, id, sessionID: this.id, messageID: info.id });
  }

  async onCall({ tool, callID }: ToolUse, args: unknown): Promise<void> {
    const { denial } = await this.link.send("ToolCall", this.sender, { tool, callID, args });
    if (denial) throw new Error(denial);
  }

  async onResult({ tool, callID }: ToolUse, args: unknown, result: ToolResult): Promise<void> {
    const own = { text: result.output };
    const holders = (result.content?.map((part) => part.resource ?? part) ?? [own]).filter(
      ({ text }) => text,
    );
    const keys = { tool, callID, args, texts: textsOf(holders), metadata: { exit: result.metadata?.exit } };
    const answer = await this.link.send("ToolResult", this.sender, keys);
    replaceTexts(holders, answer.texts);
    const added = [await this.briefing(), answer.toModel].flatMap((text) => text ?? []);
    if (result.content) result.content.push(...added.map((text) => ({ type: "text", text })));
    else result.output = [own.text, ...added].join("\n\n");
  }

  /** Gives the text that is to be stored. */
  async onText(messageID: string, text: string): Promise<string> {
    const { data: message } = await this.client.session.message({ path: { id: this.id, messageID } });
    if (text.trim() === "" || message?.info.summary === true) return text;
    const mayBeLast = !this.sender.agent_id && !message?.parts.some(({ type }) => type === "tool");
    const answer = await this.link.send("Reply", this.sender, {
      text,
      mayBeLast,
      redraftsMade: this.redraftsMade,
    });
    // opencode goes on when it finds a prompt that it has not answered.
    if (answer.toModel)
      await this.client.session.prompt(this.ownPrompt(ownPart("redraft", answer.toModel), true));
    const stored = answer.texts?.[0] ?? text;
    this.lastReply = mayBeLast ? stored : undefined;
    return stored;
  }

  async beforeRequest(messages: Message[]): Promise<void> {
    this.lastReply = undefined;
    const { agent, model } = messages.findLast(({ info }) => info.role === "user")?.info ?? {};
    this.responder = { agent, model };
    dropUnneededRedrafts(messages);
    this.redraftsMade = redraftsInTurn(messages);
    await this.maskErrors(messages.flatMap(({ parts }) => parts.flatMap(({ state }) => state ?? [])));
  }

  onCompacted(): void {
    if (!this.sender.agent_id) this.start = { lostContext: true };
  }

  async onIdle(): Promise<void> {
    const { lastReply, wasContinued } = this;
    this.lastReply = undefined;
    // With no last reply, the user has stopped the turn, or it has failed.
    if (lastReply === undefined) return;
    const { toModel } = await this.link.send("Idle", this.sender, { lastReply, wasContinued });
    if (!toModel) return;
    if (isOneShot())
      return this.link.show(`Copydesk: "opencode run" ended before the model got this: ${toModel}`);
    this.wasContinued = true;
    await this.client.session.promptAsync(this.ownPrompt(ownPart("nudge", toModel), false));
  }

  async onEnd(): Promise<void> {
    if (!this.sender.agent_id) await this.link.send("SessionEnd", this.sender, {});
  }

  /** opencode has no hook at a session's start, so that is sent with the next text for the model. */
  private async briefing(): Promise<string | undefined> {
    const { start } = this;
    this.start = undefined;
    return start && (await this.link.send("SessionStart", this.sender, start)).toModel;
  }

  /** A tool that fails skips the hook on results, so its error is masked on each way to the model. */
  private async maskErrors(calls: readonly { error?: string }[]): Promise<void> {
    const texts = [...new Set(calls.flatMap(({ error }) => (error && !this.errors.has(error) ? error : [])))];
    if (texts.length > 0) {
      const answer = await this.link.send("OtherText", this.sender, { channel: "tool-output", texts });
      texts.forEach((text, i) => this.errors.set(text, answer.texts?.[i] ?? text));
    }
    for (const call of calls) if (call.error) call.error = this.errors.get(call.error);
  }

  private ownPrompt(part: Part, noReply: boolean): Parameters<PluginInput["client"]["session"]["prompt"]>[0] {
    const { agent, model } = this.responder;
    return { path: { id: this.id }, body: { agent, model, variant: model?.variant, noReply, parts: [part] } };
  }
}

function textsOf(holders: readonly { text?: string }[]): string[] {
  return holders.map(({ text = "" }) => text);
}

function replaceTexts(holders: readonly { text?: string }[], texts: readonly string[] | undefined): void {
  holders.forEach((holder, i) => (holder.text = texts?.[i] ?? holder.text));
}
