import { resolve } from "pathe";
import { situationOf } from "../conditions/situation";
import { rulesOn } from "../config";
import type { AgentEvent, EventType } from "../events/event";
import type { ToolCall } from "../events/tool";
import type { ReviewContext } from "../review/context";
import { GAP, MOST_STEPS, type SessionStep } from "../session/record";
import { needsSession, STEP_EVENTS, unmaskedStepOf } from "../session/steps";
import type { Places } from "../shell/paths";
import { type Breach, breachesInCall, breachesInReply, breachesOfNudges } from "./breaches";
import type { Entries } from "./coverage";
import type { Occasion } from "./report";
import type { Scorekeeper } from "./scorekeeper";

/** One entry of a transcript, with where and when it happened. */
export interface PastEntry {
  readonly events: readonly AgentEvent[];
  readonly time?: Date;
  readonly places: Places;
  readonly branch?: string;
  /** The text of the file that the entry's call wrote, before it did. Null if the file was new. */
  readonly fileBefore?: string | null;
}

/** The events that a transcript's reader has to give for these entries. */
export function eventsNeededBy(entries: Entries): EventType[] {
  return needsSession(entries) || appliesToCalls(entries) ? ["reply", ...STEP_EVENTS] : ["reply"];
}

function appliesToCalls(entries: Entries): boolean {
  return entries.nudges.length > 0 || rulesOn(entries, "file", "commit").length > 0;
}

/** Replays one session, entry by entry. It runs nothing, and reads no file. */
export class SessionReplayer {
  private readonly steps: SessionStep[] = [];
  private readonly keepsSteps: boolean;

  constructor(
    private readonly score: Scorekeeper,
    private readonly context: ReviewContext,
  ) {
    this.keepsSteps = needsSession(score.active);
  }

  /** An entry that does not count, such as one from before the period, is still a part of the session. */
  async add(entry: PastEntry, counts: boolean): Promise<void> {
    const { events, time, places, branch } = entry;
    const context: ReviewContext = {
      ...this.context,
      places,
      branch,
      now: () => time ?? this.context.now(),
      readSession: () => Promise.resolve({ steps: this.steps }),
    };
    const blocks = events.filter((event) => event.type === "reply");
    if (counts && blocks.length > 0) await this.replayReply(blocks, time, context);
    for (const event of events) {
      if (counts && event.type === "tool-result" && appliesToCalls(this.score.active))
        await this.replayCall(event, time, { ...context, ...filePorts(event.call, entry) });
      if (counts && event.type === "prompt" && event.isTyped)
        await this.score.add(await this.nudgesOn(event, "prompt", context), time);
      const step = this.keepsSteps ? await unmaskedStepOf(event, time?.getTime() ?? 0, context) : undefined;
      if (step && this.steps.push(step) > MOST_STEPS) this.steps.splice(0, 2, GAP);
    }
  }

  /** The text blocks of one response count as one reply. */
  private async replayReply(
    blocks: readonly AgentEvent<"reply">[],
    time: Date | undefined,
    context: ReviewContext,
  ): Promise<void> {
    const breaches: Breach[][] = [];
    for (const block of blocks) {
      breaches.push(await breachesInReply(block, this.score.active.rules, context));
    }
    await this.score.addReply(breaches.flat(), time);
    const last = blocks.find(({ isLast }) => isLast);
    if (!last) return;
    const turnEnd = { type: "turn-end", wasContinued: false, lastReply: last.text } as const;
    await this.score.add(await this.nudgesOn(turnEnd, "turn", context), time);
  }

  /** A call that was refused counts too, since the agent tried it. */
  private async replayCall(
    result: AgentEvent<"tool-result">,
    time: Date | undefined,
    context: ReviewContext,
  ): Promise<void> {
    const { call, subagent, failed, wasRefused } = result;
    const { rules, nudges } = this.score.active;
    const situation = situationOf({ ...context, event: { type: "tool-call", call, subagent } });
    const beforeCall = nudges.filter(({ on }) => on === "tool-call");
    const breaches = [
      // A line that cannot be read in time writes nothing that is known.
      await breachesInCall(situation, rules).catch(() => []),
      await breachesOfNudges(situation, beforeCall, "call"),
      failed || wasRefused ? [] : await this.nudgesOn(result, "call", context),
    ];
    await this.score.add(breaches.flat(), time);
    this.score.tally.calls++;
  }

  private nudgesOn(event: AgentEvent, occasion: Occasion, context: ReviewContext): Promise<Breach[]> {
    const due = this.score.active.nudges.filter(({ on }) => on === event.type);
    return breachesOfNudges(situationOf({ ...context, event }), due, occasion);
  }
}

/** The one file that a transcript knows. Where it does not, the text that an edit replaces stands for the file. */
function filePorts(
  call: ToolCall,
  { places, fileBefore }: PastEntry,
): Pick<ReviewContext, "readFile" | "exists"> {
  if (call.kind !== "write") return {};
  const replaced = call.content === undefined ? call.edits?.map(({ find }) => find).join("\n\n") : undefined;
  const before = fileBefore === null ? undefined : (fileBefore ?? replaced);
  const textOf = (path: string): string | undefined =>
    resolve(places.cwd, path) === resolve(places.cwd, call.path) ? before : undefined;
  return {
    readFile: (path) => Promise.resolve(textOf(path)),
    exists: (path) => Promise.resolve(textOf(path) !== undefined),
  };
}
