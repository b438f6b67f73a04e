import type { Decision, DraftAnswer, DraftRequest, Progress } from "../../../runtime/protocol/messages";
import type { Step } from "./api";
import { causeOf } from "./errors";
import { askForRedraft } from "./redraft";
import type { Session } from "./session";

// Releasing no text at all makes the client ask again, and then end the turn with no answer.
const EMPTIED = "[Copydesk removed all of this text.]";
const SENT_BACK = "[Copydesk sent this text back for a new draft.]";

/** Each question carries the whole text, so a long one must grow by this share before the next. */
const GROWTH_BETWEEN_ASKS = 1 / 50;

/** One text block of a response. No method rejects: a hook that throws while it holds text loses that text. */
export class TextBlock {
  /** As the model wrote it. */
  written = "";
  /** As it has been released. */
  shown = "";
  private readonly id = crypto.randomUUID();
  private progress: Progress = { cut: 0, released: "" };
  private pieces = 0;
  private askedAt = 0;
  private lastLineAt = 0;
  private isHolding = false;
  private isWithheld = false;

  constructor(
    private readonly session: Session,
    private readonly step: Step,
    private readonly signal: AbortSignal,
  ) {}

  add(text: string): void {
    this.written += text;
    if (text.includes("\n")) this.lastLineAt = this.written.length;
    if (this.session.policy.mode === "hold") this.hold();
  }

  /** Whether more of it may pass now than at the last question. */
  get isDue(): boolean {
    const hasGrown = this.lastLineAt - this.askedAt > this.lastLineAt * GROWTH_BETWEEN_ASKS;
    return hasGrown && !this.isHolding && !this.isWithheld;
  }

  /** A chunk handler gets the same pieces however quickly they come. */
  get isUrgent(): boolean {
    return this.isDue && this.session.wants("PreResponseChunk");
  }

  /** Paragraphs that have passed are not redrafted, even if the whole block came in one burst. */
  get hasCleanStartToKeep(): boolean {
    return this.isDue && this.session.wants("redraft");
  }

  /** Gives the text that has passed since the last question. */
  async release(): Promise<string> {
    this.askedAt = this.written.length;
    // A host that cannot be reached now gets another chance at the end.
    const answer = await this.ask(this.written).catch(() => undefined);
    if (!answer || answer.holdsRest) this.hold();
    return this.show(answer?.release ?? "");
  }

  /** Gives the rest of the text, once the block is whole. */
  async finish(isLast: boolean): Promise<string> {
    if (this.written.trim() === "")
      return this.show(this.isWithheld ? "" : this.written.slice(this.progress.cut));
    const rest = this.isWithheld ? "" : await this.settle(isLast);
    const piece = this.show((this.shown + rest).trim() === "" ? EMPTIED : rest);
    this.clearStatus();
    const isSentBack = isLast && this.session.memory.turn.pendingRedraft !== undefined;
    if (this.session.wants("PostResponse") && !this.signal.aborted && !isSentBack) await this.report();
    return piece;
  }

  clearStatus(): void {
    if (this.isHolding && !this.step.agentId) this.session.client.ui.status(undefined);
  }

  private async settle(isLast: boolean): Promise<string> {
    const { turn } = this.session.memory;
    const end = {
      isLast,
      sources: turn.sources,
      redraftsMade: isLast ? turn.redraftsMade : 0,
      canRedraft: true,
    };
    let text = this.written;
    while (!this.signal.aborted) {
      let answer: DraftAnswer;
      try {
        answer = await this.ask(text, end);
      } catch (error) {
        const notice = this.session.standInFor("response", error);
        this.isWithheld = notice !== undefined;
        return notice ?? text.slice(this.progress.cut);
      }
      if (!answer.redraft) {
        if (isLast) turn.redraftsMade = 0;
        return answer.release + (await this.caveat(answer.caveat));
      }
      if (answer.redraft.retry === "turn") {
        Object.assign(turn, { redraftsMade: end.redraftsMade + 1, pendingRedraft: answer.redraft.prompt });
        return SENT_BACK;
      }
      const rest = await this.redraft(answer.redraft.prompt);
      if (rest === undefined) end.canRedraft = false;
      else [text, end.redraftsMade] = [text.slice(0, this.progress.cut) + rest, end.redraftsMade + 1];
    }
    return "";
  }

  private async redraft(prompt: string): Promise<string | undefined> {
    this.hold("asking for a new draft…");
    try {
      const text = await askForRedraft(this.session.client, this.step, prompt);
      // Asked for the rest, a model may still start again from the top.
      const start = this.progress.released.trim();
      return start !== "" && text.startsWith(start) ? text.slice(start.length).replace(/^\s*\n/, "") : text;
    } catch (error) {
      if (!this.signal.aborted) this.session.tell([`No new draft could be had (${causeOf(error)}).`]);
      return undefined;
    }
  }

  /** `claude -p` prints the reply and nothing else, so there a caveat has to be a part of it. */
  private async caveat(caveat: string | undefined): Promise<string> {
    if (!caveat) return "";
    const hasScreen = (await this.session.client.session.surfaces().catch(() => [])).length > 0;
    if (!hasScreen && !this.step.agentId) return `\n\n[Copydesk: ${caveat}]`;
    this.session.tell([caveat]);
    return "";
  }

  private async ask(text: string, end?: DraftRequest["end"]): Promise<DraftAnswer> {
    const request = {
      text,
      end,
      progress: this.progress,
      message_id: this.id,
      index: this.pieces,
      agent_id: this.step.agentId,
    };
    const answer = await this.session.ask("draft", request);
    if (answer.progress.released !== this.progress.released) this.pieces++;
    this.progress = answer.progress;
    this.isWithheld = answer.isWithheld === true;
    if (!this.signal.aborted) this.session.tell(answer.notices);
    return answer;
  }

  private async report(): Promise<void> {
    const decision: Decision = this.isWithheld ? "deny" : this.shown === this.written ? "allow" : "modify";
    const event = {
      hook_event_name: "PostResponse",
      response_text: this.shown,
      decision,
      agent_id: this.step.agentId ?? null,
    };
    await this.session.ask("hook", event).catch(() => undefined);
  }

  private show(piece: string): string {
    this.shown += piece;
    return piece;
  }

  private hold(status?: string): void {
    if ((status ?? !this.isHolding) && !this.step.agentId)
      this.session.client.ui.status(status ?? "checking the reply…");
    this.isHolding = true;
  }
}
