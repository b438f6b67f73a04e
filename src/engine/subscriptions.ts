import type { Capabilities } from "./capabilities";
import { everySetIn } from "./conditions/conditions";
import { toolGlobs } from "./conditions/on-call";
import { type Config, handlersOf, hasHandler, rulesOn } from "./config";
import type { EventFilter } from "./event-filter";
import { displayRules } from "./events/display";
import type { EventType } from "./events/event";
import { incomingGuards } from "./events/incoming-text";
import { maskingRules } from "./events/masked-writes";
import { filtersForWorkarounds } from "./events/workarounds";
import type { Handler } from "./handlers/handler";
import { countsPrompts, type Nudge } from "./nudges/nudge";
import { mustHold } from "./review/stream";
import type { Rule } from "./rule";
import { needsSession, STEP_EVENTS } from "./session/steps";
import { EFFECTS } from "./shell/effects";
import { WRITER_WORDS } from "./shell/file-writes";
import { listOf } from "./shell/match";

/** What a configuration needs from a route. */
export interface Subscriptions {
  /** The route may leave out any event that matches none of these. */
  readonly events: readonly EventFilter[];
  /** No part of a reply will pass before it is whole. */
  readonly holdsReplies: boolean;
  /** A chunk handler is to get the same pieces however quickly they come. */
  readonly handlesChunks: boolean;
  /** Only for the mod of earlier releases. */
  readonly mayRedraft: boolean;
  /** Only the session record reads a tool's result, so a route may send it along with its next request. */
  readonly resultsCanWait: boolean;
  /** Nudges read how full the model's context is. */
  readonly readsContextUse: boolean;
  readonly completesPrompts: boolean;
  readonly marksReplies: boolean;
}

/** These come at most once a turn, and carry the briefing, notices on rule files, and how full the context is. */
const ALWAYS: readonly EventType[] = ["session-start", "turn-end", "session-end"];

/** The one place that says which events a configuration needs. Every route filters by it. */
export function subscriptionsOf(config: Config, capabilities: Capabilities): Subscriptions {
  const replyRules = rulesOn(config, "response");
  return {
    events: [
      ...ALWAYS.map((type) => ({ type })),
      ...filtersForRules(config, capabilities),
      ...config.nudges.flatMap(filtersForNudge),
      ...filtersForWorkarounds(config, capabilities),
      ...(needsSession(config) ? STEP_EVENTS.map((type) => ({ type })) : []),
      ...(config.typing.hints || hasHandler(config, "UserInputChange") ? [{ type: "typing" } as const] : []),
    ],
    holdsReplies:
      mustHold(replyRules) ||
      hasHandler(config, "PreResponse") ||
      lateDisplayReaders(config, capabilities).length > 0,
    handlesChunks: hasHandler(config, "PreResponseChunk"),
    mayRedraft: replyRules.some(({ action }) => action === "redraft"),
    resultsCanWait: config.nudges.every(({ on }) => on !== "tool-result"),
    readsContextUse: config.nudges.some(readsContextUse),
    completesPrompts: config.typing.completions,
    marksReplies: config.mark,
  };
}

/** Where the screen can be changed only once a block is whole, these need its text held until then. */
function lateDisplayReaders(config: Config, capabilities: Capabilities): (Rule | Handler)[] {
  return capabilities.channels.display?.needsWholeBlock ? displayReaders(config, capabilities) : [];
}

function displayReaders(config: Config, capabilities: Capabilities): (Rule | Handler)[] {
  return [...displayRules(config, capabilities), ...handlersOf(config, "MessageDisplay")];
}

function filtersForRules(config: Config, capabilities: Capabilities): EventFilter[] {
  /** The filter, if any rule or handler reads such events. It fails closed if one of them does. */
  const readBy = (readers: readonly (Rule | Handler)[], filter: EventFilter): EventFilter[] =>
    readers.length > 0
      ? [{ ...filter, failsClosed: readers.some(({ onError }) => onError === "block") }]
      : [];
  const observers = handlersOf(config, "PostResponse").map((handler): Handler => ({
    ...handler,
    onError: "allow",
  }));
  const replyReaders = [
    ...rulesOn(config, "response"),
    ...handlersOf(config, "PreResponse", "PreResponseChunk"),
    ...observers,
  ];
  const masks = maskingRules(config).map(({ mask }) => mask);

  return [
    ...readBy(replyReaders, { type: "reply-stream" }),
    ...(lateDisplayReaders(config, capabilities).length > 0 ? [{ type: "reply-stream" } as const] : []),
    ...readBy(replyReaders, { type: "reply-shown" }),
    ...readBy(rulesOn(config, "response"), { type: "tool-message" }),
    ...readBy(rulesOn(config, "response"), { type: "tool-call", kinds: ["message"], channel: "response" }),
    ...readBy(observers, { type: "reply-delivered" }),
    ...readBy(displayReaders(config, capabilities), { type: "display" }),
    ...readBy(rulesOn(config, "prompt"), { type: "incoming-text", channel: "prompt" }),
    ...readBy(rulesOn(config, "tool-output"), { type: "incoming-text", channel: "tool-output" }),
    ...readBy(incomingGuards(config), { type: "incoming-text", channel: "guards" }),
    ...readBy(incomingGuards(config), { type: "attachment" }),
    ...readBy(rulesOn(config, "file"), { type: "tool-call", kinds: ["write"] }),
    ...[">", "tee"].flatMap((word) =>
      readBy(rulesOn(config, "file"), { type: "tool-call", kinds: ["shell"], words: [word] }),
    ),
    ...readBy(rulesOn(config, "commit"), {
      type: "tool-call",
      kinds: ["shell", "message"],
      channel: "commit",
    }),
    ...masks.map((mask): EventFilter => ({ type: "tool-call", kinds: ["write", "shell"], words: [mask] })),
  ];
}

function readsContextUse({ when, message = "", title = "" }: Nudge): boolean {
  return (
    (message + title).includes("{context}") ||
    everySetIn(when).some(({ contextAbove }) => contextAbove !== undefined)
  );
}

function filtersForNudge(nudge: Nudge): EventFilter[] {
  const prompts: EventFilter[] = countsPrompts(nudge) ? [{ type: "prompt" }] : [];
  return [...prompts, ...filtersForConditions(nudge)];
}

function filtersForConditions({ on: type, when = {}, throttle }: Nudge): EventFilter[] {
  // An event that does not match ends a streak, so it matters too.
  if (throttle?.persistsFor) return [{ type }];
  const forLine = (words: string[], programs: EventFilter["programs"]): EventFilter => ({
    type,
    kinds: ["shell"],
    words,
    programs,
  });
  // Flags have several spellings, so only the words before them must be in the line.
  if (when.runs)
    return listOf(when.runs).map((runs) =>
      forLine(runs.replace(/\s-.*/s, "").split(/[\s*\\]+/), { runs, with: when.with }),
    );
  if (when.does)
    return [when.does].flat().flatMap((does) => EFFECTS[does].words.map((word) => forLine([word], { does })));
  if (when.writes ?? when.weakensTests)
    return [
      { type, kinds: ["write"] },
      ...[">", ...WRITER_WORDS].map((word): EventFilter => ({ type, kinds: ["shell"], words: [word] })),
    ];
  const names = toolGlobs(when);
  const areLiteral = names.length > 0 && names.every((name) => !/[*\\]/.test(name));
  return [areLiteral ? { type, names } : { type }];
}
