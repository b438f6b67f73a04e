import { assist } from "../core/assist/assist";
import {
  displayAnswer,
  outboundAnswer,
  preResponseAnswer,
  stopAnswer,
  typingAnswer,
  withNotices,
} from "../core/events/answers";
import { type EventNamed, type HookAnswer, hookEvent } from "../core/events/contracts";
import { displayPiece } from "../core/review/display";
import { planReply, type ReplyPlan } from "../core/review/reply";
import { review } from "../core/review/review";
import { type Config, rulesOn } from "../core/rules/config";
import { formatProblem } from "../core/rules/problem";
import type { DraftRequest, Policy, SessionRef } from "../protocol/messages";
import { deadline } from "./deadline";
import { createAssistPorts } from "./dictionary";
import { displayedSoFar } from "./display-pieces";
import { type LoadedRules, RuleStore, trustNotice } from "./rule-store";
import { State } from "./state";

const MOST_PROBLEMS_TOLD = 5;

/** Answers events. The same class serves a window, a headless host, and a bridge that found neither. */
export class Desk {
  private readonly state: State;
  private readonly store: RuleStore;
  private readonly assistPorts = createAssistPorts();

  constructor(configDir: string) {
    this.state = new State(configDir);
    this.store = new RuleStore(configDir, this.state);
  }

  async policy({ session_id, cwd }: SessionRef): Promise<Policy> {
    const loaded = await this.store.load(cwd);
    const rules = rulesOn(loaded.config, "response");
    return {
      mode: rules.length > 0 ? "hold" : "pass",
      onError: rules.some(({ onError }) => onError === "block") ? "block" : "allow",
      notices: await this.news(loaded, session_id),
    };
  }

  async draft({ cwd, text, redraftsMade }: DraftRequest): Promise<ReplyPlan> {
    const { config } = await this.store.load(cwd);
    return planReply(review(text, rulesOn(config, "response"), deadline), redraftsMade, config);
  }

  /** An event that is malformed, or is not Copydesk's concern, gets the empty answer. */
  async hook(input: unknown): Promise<HookAnswer> {
    const { data: event } = hookEvent.safeParse(input);
    if (!event) return {};
    const loaded = await this.store.load(event.cwd ?? process.cwd());
    const { config } = loaded;
    const news = (): Promise<string[]> => this.news(loaded, event.session_id ?? "");

    switch (event.hook_event_name) {
      case "PreResponse": {
        const verdict = review(event.response_text, rulesOn(config, "response"), deadline);
        const redraftsMade = Math.max(0, (event.attempt ?? 1) - 1);
        return withNotices(
          preResponseAnswer(event.response_text, verdict, redraftsMade, config),
          await news(),
        );
      }
      case "MessageDisplay":
        return this.display(event, config);
      case "Stop":
        return withNotices(await this.stop(event, config), await news());
      case "UserInputChange":
        return typingAnswer(await assist(event.input, config.assist, this.assistPorts).catch(() => ({})));
      case "pre_gateway_text_send":
        return event.finalize
          ? outboundAnswer(event.text, review(event.text, rulesOn(config, "outbound"), deadline))
          : {};
    }
  }

  private async display(event: EventNamed<"MessageDisplay">, config: Config): Promise<HookAnswer> {
    const rules = rulesOn(config, "response", "display");
    if (rules.length === 0) return {};
    const soFar = await displayedSoFar(event, this.state);
    return displayAnswer(
      soFar.piece,
      displayPiece(soFar, (text) => review(text, rules, deadline)),
    );
  }

  private async stop(event: EventNamed<"Stop">, config: Config): Promise<HookAnswer> {
    const session = event.session_id ?? "";
    const redraftsMade = event.stop_hook_active
      ? Number((await this.state.get("redrafts", session)) ?? 1)
      : 0;
    const verdict = review(event.last_assistant_message, rulesOn(config, "response"), deadline);
    const answer = stopAnswer(verdict, redraftsMade, config);
    if (answer.hookSpecificOutput) await this.state.set("redrafts", session, String(redraftsMade + 1));
    else await this.state.delete("redrafts", session);
    return answer;
  }

  /** What this session has not yet been told about its rule files. */
  private async news(loaded: LoadedRules, session: string): Promise<string[]> {
    const problems = loaded.config.problems.slice(0, MOST_PROBLEMS_TOLD).map(formatProblem);
    const notices = [...problems, trustNotice(loaded) ?? []].flat();
    const isNew = await Promise.all(
      notices.map((notice) => this.state.claim("told", `${session}\n${notice}`)),
    );
    return notices.filter((_, i) => isNew[i]);
  }
}
