import { hasHandler, rulesOn } from "../config/resolve";
import type { Channel } from "../engine/channels";
import { applyHandlers } from "../engine/handlers/apply";
import type { Ports } from "../engine/ports";
import { review, reviewOn } from "../engine/review/review";
import { advance, NO_PROGRESS, remainder } from "../engine/review/stream";
import type { Verdict } from "../engine/review/verdict";
import type { Rule } from "../engine/rule";
import { createPorts } from "./ports";
import { ModuleRunner } from "./processes/module";
import type { LoadedRules } from "./rules/rule-store";

/** Checks texts outside any session, for the command line and the library. It logs nothing. */
export class Checker {
  private readonly modules = new ModuleRunner();

  constructor(private readonly now?: Date) {}

  /** The verdict that a text would get on a channel. */
  async check(text: string, channel: Channel, loaded: LoadedRules): Promise<Verdict> {
    const { config, root } = loaded;
    const verdict = await reviewOn(channel, text, rulesOn(config, channel), this.portsFor(loaded));
    if (channel !== "response") return verdict;
    const payload = {
      session_id: null,
      cwd: root,
      transcript_path: null,
      permission_mode: null,
      attempt: 1,
      agent_id: null,
    };
    return applyHandlers("PreResponse", config.handlers, verdict, payload, this.portsFor(loaded));
  }

  /** Gives each part of a stream once it has passed, and returns the verdict on the whole. */
  async *filter(
    chunks: AsyncIterable<string> | Iterable<string>,
    channel: Channel,
    loaded: LoadedRules,
  ): AsyncGenerator<string, Verdict> {
    const rules = rulesOn(loaded.config, channel);
    let [text, progress, askedAt] = ["", NO_PROGRESS, 0];
    let holds = channel === "response" && hasHandler(loaded.config, "PreResponse");
    for await (const chunk of chunks) {
      text += chunk;
      // Each review reads the whole text, so a long one must grow by a share of itself before the next.
      if (holds || !chunk.includes("\n") || text.length < askedAt * 1.02) continue;
      const step = await advance(text, progress, rules, this.portsFor(loaded));
      [progress, holds, askedAt] = [step.progress, step.holdsRest, text.length];
      if (step.piece !== "") yield step.piece;
    }
    const verdict = await this.check(text, channel, loaded);
    const rest = verdict.decision === "deny" ? "" : remainder(verdict, progress);
    if (rest !== "") yield rest;
    return verdict;
  }

  /** The verdict of some rules alone. */
  apply(text: string, rules: readonly Rule[], loaded: LoadedRules): Promise<Verdict> {
    return review(text, rules, this.portsFor(loaded));
  }

  private portsFor({ root }: LoadedRules): Ports {
    return { ...createPorts(root, process.env, this.modules), now: () => this.now ?? new Date() };
  }
}
