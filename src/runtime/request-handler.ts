import { readHookEvent } from "../agents/hook-json/events";
import { onHookEvent } from "../engine/events/handle";
import { onInbound } from "../engine/events/incoming-text";
import { policyOf } from "../engine/events/policy";
import { onDraft } from "../engine/events/reply";
import { type ModelCall, type Ports, Postponed } from "../engine/ports";
import { findConfigDir } from "./config-dir";
import { createPorts } from "./ports";
import { ModuleRunner } from "./processes/module";
import type { Caller, Need, Request, Response, Route, Routes } from "./protocol/messages";
import { describeProblems, RuleStore } from "./rules/rule-store";
import { AuditLog } from "./storage/audit-log";
import { CueSheets } from "./storage/event-filters";
import { Firings } from "./storage/firings";
import { State } from "./storage/state";
import { recordContext } from "./typing/contexts";
import { placeOf, PromptBoxes } from "./typing/prompt-boxes";
import { Sources } from "./typing/sources";
import { Typist } from "./typing/typing-help";
import { Visit } from "./visit";

class Needed extends Postponed {
  constructor(readonly need: Need) {
    super();
  }
}

const PANEL_ENTRYPOINT = "claude-vscode";

export interface DeskOptions {
  /** True for a host. */
  readonly staysUp?: boolean;
  /** For `hook --explain`. */
  readonly trace?: (line: string) => void;
  /** Gets the notices for Anthropic's VS Code panel, which is reported not to show them. */
  readonly notify?: (notice: string) => void;
}

/** Answers requests. The same class serves a window, a headless host, and a bridge that found neither. */
export class Desk {
  private readonly state: State;
  private readonly store: Pick<RuleStore, "load">;
  private readonly cueSheets?: CueSheets;
  private readonly audit: AuditLog;
  private readonly firings: Firings;
  private readonly modules = new ModuleRunner();
  private readonly typist: Typist;
  private readonly promptBoxes: PromptBoxes;

  private readonly routes: {
    [R in Route]: (visit: Visit, body: Routes[R]["body"]) => Promise<Routes[R]["answer"]>;
  } = {
    hook: async (visit, body) => {
      const event = readHookEvent(body);
      if (typeof event !== "string") return onHookEvent(visit, event, this.typist);
      this.options.trace?.(`The event is not one that Copydesk handles. ${event}`);
      return {};
    },
    policy: async (visit) => {
      await visit.tellOfRuleFiles();
      return { ...policyOf(visit.config), notices: visit.notices };
    },
    draft: async (visit, body) => ({ ...(await onDraft(visit, body)), notices: visit.notices }),
    inbound: async (visit, body) => ({ ...(await onInbound(visit, body)), notices: visit.notices }),
    typing: (visit, body) => this.promptBoxes.onChange(visit, body),
    complete: (visit, { token }) => this.typist.complete(placeOf(visit), token),
    context: async ({ state, caller }, { context }) => {
      await recordContext(state, caller.session_id, caller.cwd, context);
      return {};
    },
  };

  constructor(
    configDir: string,
    private readonly options: DeskOptions = {},
    store?: Pick<RuleStore, "load">,
  ) {
    this.state = new State(configDir);
    this.store = store ?? new RuleStore(configDir, this.state);
    this.cueSheets = store ? undefined : new CueSheets(configDir);
    this.firings = new Firings(this.state);
    this.audit = new AuditLog(configDir);
    this.typist = new Typist(new Sources(configDir), this.modules);
    this.promptBoxes = new PromptBoxes(this.typist);
  }

  async serve<R extends Route>(route: R, { caller, body }: Request<R>): Promise<Response<R>> {
    const loaded = await this.store.load(caller.cwd);
    if (caller.via === "hook") await this.cueSheets?.note(loaded);
    const { handlers, nudges } = loaded.config;
    const runsCommands = handlers.length > 0 || nudges.some(({ run, when }) => run ?? when?.succeeds);
    if (runsCommands && !caller.env) return { need: { kind: "environment" } };
    const { trace, notify } = this.options;
    if (trace)
      for (const line of [
        ...loaded.files.map(({ path }) => `rule file ${path}`),
        ...describeProblems(loaded),
      ])
        trace(line);
    const ports: Ports = { ...createPorts(loaded.root, caller.env ?? {}, this.modules), trace };
    const visit = new Visit(
      caller,
      loaded,
      caller.via === "mod" ? { ...ports, askModel: throughMod(caller) } : ports,
      this.state,
      this.audit,
      this.firings,
    );
    try {
      const answer = await this.routes[route](visit, body);
      if (caller.entrypoint === PANEL_ENTRYPOINT)
        for (const notice of noticesIn(answer as object)) notify?.(notice);
      return { answer };
    } catch (error) {
      if (error instanceof Needed) return { need: error.need };
      throw error;
    } finally {
      // Nobody need wait for the log where the process outlives the answer.
      if (this.options.staysUp) setImmediate(() => void visit.writeRecords());
      else await visit.writeRecords();
    }
  }
}

function noticesIn({
  notices = [],
  systemMessage,
  caveat,
}: {
  notices?: readonly string[];
  systemMessage?: string;
  caveat?: string;
}): string[] {
  return [...notices, systemMessage?.replace(/^Copydesk: /gm, "") ?? [], caveat ?? []].flat();
}

/** A review is repeatable, so its nth model call is the one that the mod's nth answer is to. */
function throughMod({ modelAnswers = [] }: Caller): Ports["askModel"] {
  const answers = [...modelAnswers];
  return ({ model, prompt }: ModelCall) => {
    const answer = answers.shift();
    if (!answer) return Promise.reject(new Needed({ kind: "model", model, prompt }));
    return "text" in answer
      ? Promise.resolve(answer.text)
      : Promise.reject(new Error(`the model gave no answer (${answer.error})`));
  };
}

export function openDesk(configDir = findConfigDir(), store?: Pick<RuleStore, "load">): Desk {
  return new Desk(configDir, {}, store);
}
