import type { AgentEvent } from "../events/event";
import type { ToolCall } from "../events/tool";
import { once } from "../once";
import type { OuterProject } from "../outer-project";
import type { ReviewContext } from "../review/context";
import { EMPTY_SESSION, type SessionRecord } from "../session/record";
import type { Invocation } from "../shell/invocation";
import { invocationsOf } from "../shell/invocations";
import { NOWHERE, type Places } from "../shell/paths";

/** What conditions are tested on. Whatever is costly is worked out on first use. */
export interface Situation {
  readonly context: ReviewContext;
  readonly places: Places;
  readonly event?: AgentEvent;
  readonly call?: ToolCall;
  /** The text that a rule reviews, or the reply that ended the turn. */
  readonly text?: string;
  readonly invocations: () => readonly Invocation[];
  readonly session: () => Promise<SessionRecord>;
}

export function situationOf(context: ReviewContext, text?: string): Situation {
  const { event, places = NOWHERE, readSession, deadline } = context;
  const call = event && "call" in event ? event.call : undefined;
  return {
    ...{ context, places, event, call },
    text: text ?? (event?.type === "turn-end" ? event.lastReply : undefined),
    invocations: once(() => (call ? invocationsOf(call, deadline) : [])),
    session: readSession ?? (() => Promise.resolve(EMPTY_SESSION)),
  };
}

/** The situation as the conditions of an outer project's entry see it: paths start at that project's root. */
export function seenFrom(project: OuterProject | undefined, situation: Situation): Situation {
  const { places } = situation;
  return project
    ? { ...situation, places: { ...places, projects: [project.root, ...places.projects] } }
    : situation;
}
