import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { Adapter, Exchange, Route } from "../agents/adapter";
import type { ResolvedConfig } from "../config/resolve";
import { type Config, whilePaused } from "../engine/config";
import type { EventContext, Recorder } from "../engine/events/context";
import { handleEvents } from "../engine/events/handle";
import type { Outcome } from "../engine/events/outcome";
import { everySetIn } from "../engine/conditions/conditions";
import { once } from "../engine/once";
import type { ChangedText } from "../engine/review/changes";
import type { ModelAnswers } from "../engine/review/context";
import { needsSession, STEP_EVENTS, stepOf } from "../engine/session/steps";
import type { RunApart } from "../engine/slow-work";
import { deadline } from "./deadline";
import { changedAt } from "./files";
import { OFFLINE_CONTEXT } from "./offline-context";
import { placesOfCaller } from "./path-places";
import { ModuleRunner } from "./processes/module";
import { SlowWorkThreads } from "./processes/slow-work";
import { userPath, UserPrograms } from "./processes/user-programs";
import { diskPorts } from "./project-files";
import type { Caller, Endpoints, Request, Response } from "./protocol/messages";
import { describeProblems, type LoadedRules, RuleStore } from "./rules/rule-store";
import { AuditLog } from "./storage/audit-log";
import { contextUseOf, recordContextUse } from "./storage/context-use";
import { FilterWriter } from "./storage/event-filters";
import { Firings } from "./storage/firings";
import { JudgeCalls } from "./storage/judge-costs";
import { RequestRecorder } from "./storage/request-recorder";
import { recordRouteState } from "./storage/route-states";
import { Sessions, type ToStep } from "./storage/sessions";
import { State } from "./storage/state";
import { PromptBoxes } from "./typing/prompt-boxes";
import { TypingSources } from "./typing/sources";
import { TypingHelp } from "./typing/typing-help";

const MOST_PROBLEMS_TOLD = 5;

/** Where a request handler runs, and whom it serves. */
export interface RequestHandlerOptions {
  readonly configDir: string;
  readonly adapters: readonly Adapter[];
  /** Rules to use in place of those in the rule files. */
  readonly rules?: Pick<RuleStore, "load">;
  /** True for a host. */
  readonly staysUp?: boolean;
  /** For `hook --explain`. */
  readonly trace?: (line: string) => void;
  /** Shows the notices of a caller that would hide them. */
  readonly notify?: (notice: string) => void;
}

/** A request that a route has taken. */
interface DecodedRequest {
  readonly caller: Caller;
  readonly loaded: LoadedRules;
  readonly adapter: Adapter;
  readonly route: Route;
  readonly exchange: Exchange;
}

/** Answers requests. The same class serves a window, a headless host, and a process that found neither. */
export class RequestHandler {
  private readonly state: State;
  private readonly rules: Pick<RuleStore, "load">;
  private readonly filters?: FilterWriter;
  private readonly sessions: Sessions;
  private readonly auditLog: AuditLog;
  private readonly firings: Firings;
  private readonly modules = new ModuleRunner();
  private readonly runApart?: RunApart;
  private readonly typingHelp: TypingHelp;
  private readonly promptBoxes: PromptBoxes;
  /** Settles when all that has been answered is logged. */
  private logging: Promise<void> = Promise.resolve();

  constructor(private readonly options: RequestHandlerOptions) {
    const { configDir, adapters, rules, staysUp } = options;
    this.runApart = staysUp ? new SlowWorkThreads().run : undefined;
    this.state = new State(configDir);
    this.rules = rules ?? new RuleStore(configDir, this.state);
    this.filters = rules ? undefined : new FilterWriter(configDir);
    this.sessions = new Sessions(this.state);
    this.auditLog = new AuditLog(configDir);
    this.firings = new Firings(this.state);
    this.typingHelp = new TypingHelp(new TypingSources(configDir, adapters), this.modules);
    this.promptBoxes = new PromptBoxes(this.typingHelp);
  }

  /** Undefined if no route takes the request. */
  async handle(request: Request): Promise<Response | undefined> {
    const { endpoint, caller, body } = request;
    const loaded = await this.rules.load(caller.cwd);
    if (runsPrograms(loaded.config) && !caller.env) return { need: { kind: "environment" } };
    for (const { path } of loaded.files) this.options.trace?.(`rule file ${path}`);
    if (this.options.trace) describeProblems(loaded).forEach(this.options.trace);

    const place = { loaded, cwd: caller.cwd, options: loaded.config.assist };
    if (endpoint === "typing")
      return { answer: await this.promptBoxes.onChange(place, caller, body as Endpoints["typing"]["body"]) };
    if (endpoint === "add-word") {
      await this.typingHelp.addWord((body as Endpoints["add-word"]["body"]).word);
      return { answer: {} };
    }
    if (endpoint === "complete") {
      const { token } = body as Endpoints["complete"]["body"];
      return { answer: await this.typingHelp.complete(place, token) };
    }
    for (const adapter of this.options.adapters) {
      for (const route of adapter.routes) {
        const exchange = route.decode(request);
        if (!exchange) continue;
        const decoded = { caller, loaded, adapter, route, exchange };
        return endpoint === "command"
          ? this.answerCommand(decoded, body as Endpoints["command"]["body"])
          : this.answer(decoded);
      }
    }
    return undefined;
  }

  private async answerCommand(
    { caller, loaded, route: { capabilities } }: DecodedRequest,
    { command }: Endpoints["command"]["body"],
  ): Promise<Response> {
    const { answerCommand } = await import("./slash-command/index");
    await this.logging;
    const {
      firings,
      options: { configDir },
    } = this;
    return { answer: await answerCommand(command, { configDir, caller, loaded, capabilities, firings }) };
  }

  private async answer(request: DecodedRequest): Promise<Response> {
    const { caller, loaded, route, exchange } = request;
    const { trace, notify, staysUp } = this.options;
    if (exchange.problem) trace?.(`The event is not one that Copydesk handles. ${exchange.problem}`);
    if (route.usesSavedFilters) await this.filters?.write(loaded, route);

    const recorder = new RequestRecorder(caller, loaded, this.auditLog, this.firings);
    try {
      const outcome = await this.decide(request, recorder);
      if (outcome.pendingCall) return { need: { kind: "model", ...outcome.pendingCall } };
      const { relays = [], notices = [], stream } = outcome;
      if (caller.hidesNotices)
        for (const notice of [relays, notices, stream?.caveat ?? []].flat()) notify?.(notice);
      return { answer: exchange.encode(outcome) };
    } finally {
      // Nobody need wait for the log where the process outlives the answer.
      if (staysUp) this.logLater(recorder);
      else await recorder.flush();
    }
  }

  private logLater(recorder: RequestRecorder): void {
    const earlier = this.logging;
    this.logging = nextTurn()
      .then(() => recorder.flush())
      .then(() => earlier);
  }

  /** Gathers what the events need, and hands them to the engine. */
  private async decide(request: DecodedRequest, recorder: Recorder): Promise<Outcome> {
    const { caller, loaded, adapter, route, exchange } = request;
    const { config, root } = loaded;
    const { events, payload } = exchange;
    const programs = new UserPrograms({
      root,
      caller,
      payload,
      modules: this.modules,
      trace: this.options.trace,
    });
    const base = this.contextFor(request, programs);
    const toStep: ToStep = (event, time, cwd = base.places.cwd) =>
      stepOf(event, time, config.rules, {
        ...OFFLINE_CONTEXT,
        places: { ...base.places, cwd },
        runApart: this.runApart,
      });

    for (const { event, time, shellFolder } of caller.earlierResults ?? [])
      this.sessions.addLater(caller.sessionId, () => toStep(event, time, shellFolder));
    for (const event of events) await recordContextUse(event, caller, this.state, adapter.transcripts);
    if (events.some(({ type }) => type === "session-start"))
      await recordRouteState(
        this.state,
        route.name,
        route.capabilities.restriction ? "restricted" : "working",
      );
    const readSession = once(
      async () => exchange.session ?? this.sessions.read(caller, adapter.transcripts, toStep),
    );
    const judgeCalls = new JudgeCalls();
    const changes: ChangedText[] = [];
    const onChange = (change: ChangedText): void => void changes.push(change);

    const context = { ...base, recorder, readSession, onChange, onModelAnswer: judgeCalls.add };
    const run = (modelAnswers?: ModelAnswers): Promise<Outcome> =>
      handleEvents(events, { ...context, modelAnswers });
    const outcome = await (route.capabilities.callsModel
      ? run(caller.modelAnswers)
      : programs.withModelAnswers(run));

    if (outcome.pendingCall) return outcome;
    await judgeCalls.record(this.state, this.options.trace);

    const isRecorded = !outcome.denial && needsSession(config);
    for (const event of events.filter(({ type }) => isRecorded && STEP_EVENTS.includes(type)))
      await this.sessions.add(caller.sessionId, await toStep(event, Date.now()));
    return changes.length > 0 ? { ...outcome, changes } : outcome;
  }

  private contextFor(
    { caller, loaded, adapter, route, exchange }: DecodedRequest,
    programs: UserPrograms,
  ): Omit<EventContext, "recorder"> {
    const { sessionId, cwd } = caller;
    const { root } = loaded;
    const config = caller.isPaused ? pausedFor(exchange, loaded.config) : loaded.config;
    const { capabilities } = route;
    const { trace } = this.options;
    return {
      ...{ config, capabilities, sessionId, root, trace, deadline, sleep },
      ...diskPorts(placesOfCaller(caller, loaded.project?.root)),
      tools: capabilities.tools,
      runApart: this.runApart,
      ruleFileNotices: describeProblems(loaded, MOST_PROBLEMS_TOLD),
      store: this.state,
      now: () => new Date(),
      runHandler: programs.runHandler,
      runCommand: programs.runCommand,
      changedAt: (path) => changedAt(userPath(root, path)),
      suggest: (event) =>
        this.promptBoxes.onPause({ loaded, cwd, options: config.assist }, caller, event, trace),
      contextPercent: async () => {
        const use = await contextUseOf(caller, this.state, adapter.transcripts);
        return use && Math.round((100 * use.tokens) / use.window);
      },
    };
  }
}

/** The briefing comes only at a start, and is still needed after the pause. No rule does anything else there. */
function pausedFor({ events }: Exchange, config: ResolvedConfig): ResolvedConfig {
  const isStart = events.every(({ type }) => type === "session-start");
  return isStart ? { ...whilePaused(config), rules: config.rules } : whilePaused(config);
}

function runsPrograms({ handlers, nudges }: Config): boolean {
  return (
    handlers.length > 0 ||
    nudges.some(({ run, when }) => run ?? everySetIn(when).some(({ succeeds }) => succeeds))
  );
}
