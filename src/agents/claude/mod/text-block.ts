import type { AgentEvent } from "../../../engine/events/event";
import type { StreamState } from "../../../engine/events/outcome";
import { messageOf } from "../../../engine/limits";
import type { Attempt, Redraft } from "../../../engine/review/redraft";
import { redraftFault } from "../../../engine/review/redraft-fault";
import type { Progress } from "../../../engine/review/stream";
import type { Step } from "./api";
import { streamedForm } from "./display";
import { askForRedraft } from "./redraft";
import type { Session } from "./session";

// Releasing no text at all makes the client ask again, and then end the turn with no answer.
const EMPTIED = "[Copydesk removed all of this text.]";
const SENT_BACK = "[Copydesk sent this text back for a new draft.]";

/** Each request has a cost of its own, so a long text must grow by this share before the next. */
const GROWTH_BETWEEN_ASKS = 1 / 24;

/** An outcome of `reply-stream`. */
type StreamAnswer = StreamState & { readonly text: string };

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
    if (this.session.subscriptions.holdsReplies) this.hold();
  }

  get originalOfShown(): string {
    return this.written.slice(0, this.progress.cut);
  }

  /** Whether more of it may pass now than at the last request. */
  get isDue(): boolean {
    const hasGrown = this.lastLineAt - this.askedAt > this.lastLineAt * GROWTH_BETWEEN_ASKS;
    return hasGrown && !this.isHolding && !this.isWithheld;
  }

  /** A chunk handler gets the same pieces however quickly they come. */
  get isUrgent(): boolean {
    return this.isDue && this.session.subscriptions.handlesChunks;
  }

  /** Gives the text that has passed since the last request. */
  async release(): Promise<string> {
    this.askedAt = this.written.length;
    // A host that cannot be reached now gets another chance at the end.
    const answer = await this.ask(this.written).catch(() => undefined);
    if (!answer || answer.holdsRest) this.hold();
    return this.show(answer?.text ?? "");
  }

  /** Gives the rest of the text, once the block is whole. A clean start comes first, while what follows it is redrafted. */
  async *finish(isLast: boolean): AsyncGenerator<string> {
    if (this.written.trim() === "") {
      yield this.show(this.isWithheld ? "" : this.written.slice(this.progress.cut));
      return;
    }
    const rest = this.isWithheld ? "" : yield* this.reviewUntilPassed(isLast);
    const piece = this.show((this.shown + rest).trim() === "" ? EMPTIED : rest);
    this.clearStatus();
    const isSentBack = isLast && this.session.memory.turn.pendingRedraft !== undefined;
    if (!this.signal.aborted && !isSentBack) await this.report();
    const isWholeBlock = piece === this.shown && !this.step.agentId;
    yield isWholeBlock ? await streamedForm(this.session, piece, this.id) : piece;
  }

  clearStatus(): void {
    if (this.isHolding && !this.step.agentId) this.session.showStatus(undefined);
  }

  private async *reviewUntilPassed(isLast: boolean): AsyncGenerator<string, string> {
    const { turn } = this.session.memory;
    const end = { isLast, redraftsMade: isLast ? turn.redraftsMade : 0, canRedraft: true };
    let text = this.written;
    while (!this.signal.aborted) {
      let answer: StreamAnswer;
      try {
        answer = await this.ask(text, end);
      } catch (error) {
        const notice = this.session.noticeIfWithheld(this.eventFor(text, end), error);
        this.isWithheld = notice !== undefined;
        return notice ?? text.slice(this.progress.cut);
      }
      const { redraft } = answer;
      if (!redraft) {
        if (isLast) turn.redraftsMade = 0;
        return answer.text + (await this.caveat(answer.caveat));
      }
      yield this.show(answer.text);
      if (redraft.retry === "turn") {
        Object.assign(turn, { redraftsMade: end.redraftsMade + 1, pendingRedraft: redraft.prompt });
        return SENT_BACK;
      }
      const { rest, calls } = await this.redraft(redraft);
      end.redraftsMade += calls;
      if (rest === undefined) end.canRedraft = false;
      else text = text.slice(0, this.progress.cut) + rest;
    }
    return "";
  }

  /** A new draft of what has not been released, if the model gives a sound one within the calls that are left. */
  private async redraft(redraft: Redraft): Promise<{ rest?: string; calls: number }> {
    this.hold("asking for a new draft…");
    let { prompt } = redraft;
    for (let calls = 0; calls < redraft.callsLeft; calls++) {
      let rest: string;
      try {
        rest = this.withoutReleased(await askForRedraft(this.session.client, this.step, prompt));
      } catch (error) {
        if (!this.signal.aborted) this.session.tell([`No new draft could be had (${messageOf(error)}).`]);
        return { calls };
      }
      const fault = redraftFault(rest, redraft.expectations);
      if (!fault) return { rest, calls: calls + 1 };
      prompt = `${redraft.prompt}\n\nYour last answer to this was not used. ${fault}`;
    }
    return { calls: redraft.callsLeft };
  }

  /** Asked for the rest, a model may still start again from the top. */
  private withoutReleased(text: string): string {
    const start = this.progress.released.trim();
    return start !== "" && text.startsWith(start) ? text.slice(start.length).replace(/^\s*\n/, "") : text;
  }

  /** `claude -p` prints the reply and nothing else, so there a caveat has to be a part of it. */
  private async caveat(caveat: string | undefined): Promise<string> {
    if (!caveat) return "";
    if (!this.step.agentId && !(await this.session.hasScreen())) return `\n\n[Copydesk: ${caveat}]`;
    this.session.tell([caveat]);
    return "";
  }

  private eventFor(text: string, end?: Attempt): AgentEvent {
    const piece = { messageId: this.id, index: this.pieces };
    // Paragraphs that pass are not redrafted, even if the whole block came in one burst.
    const takesCleanStart = this.isDue && !this.session.subscriptions.handlesChunks;
    return {
      type: "reply-stream",
      text,
      end,
      takesCleanStart,
      piece,
      progress: this.progress,
      subagent: this.step.agentId,
    };
  }

  private async ask(text: string, end?: Attempt): Promise<StreamAnswer> {
    const { stream = { progress: this.progress }, ...outcome } = await this.session.request(
      this.eventFor(text, end),
    );
    if (stream.progress.released !== this.progress.released) this.pieces++;
    this.progress = stream.progress;
    this.isWithheld = stream.isWithheld === true;
    if (!this.signal.aborted) this.session.tell(outcome.notices);
    return { ...stream, text: outcome.text ?? "" };
  }

  private async report(): Promise<void> {
    const unlessWithheld = this.shown === this.written ? "allow" : "modify";
    const decision = this.isWithheld ? "deny" : unlessWithheld;
    await this.session.send({
      type: "reply-delivered",
      text: this.shown,
      decision,
      subagent: this.step.agentId,
    });
  }

  private show(piece: string): string {
    this.shown += piece;
    return piece;
  }

  private hold(status?: string): void {
    if ((status ?? !this.isHolding) && !this.step.agentId)
      this.session.showStatus(status ?? "checking the reply…");
    this.isHolding = true;
  }
}
