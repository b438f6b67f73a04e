import { applyHandlers } from "../core/handlers/text-handlers";
import type { Ports } from "../core/ports";
import { review } from "../core/review/review";
import { soften, type Verdict } from "../core/review/verdict";
import { rulesOn } from "../core/rules/config";
import type { Rule } from "../core/rules/rule";
import type { Channel } from "../core/rules/schema";
import { ModuleRunner } from "./handlers/module";
import { createPorts } from "./handlers/ports";
import type { LoadedRules } from "./rule-store";

const NOBODY_REDRAFTS: readonly Channel[] = ["display", "tool-output", "outbound"];
const ENDS_A_TURN: readonly Channel[] = ["response", "display", "outbound"];

/** Checks texts outside any session, for the command line and the library. It logs nothing. */
export class Checker {
  private readonly modules = new ModuleRunner();

  constructor(private readonly now?: Date) {}

  /** The verdict that a text would get on a channel. */
  async check(text: string, channel: Channel, loaded: LoadedRules): Promise<Verdict> {
    const { config, root } = loaded;
    const verdict = await review(text, rulesOn(config, channel), this.portsFor(loaded), {
      isLast: ENDS_A_TURN.includes(channel),
    });
    if (channel !== "response") return NOBODY_REDRAFTS.includes(channel) ? soften(verdict) : verdict;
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

  /** The verdict of some rules alone. */
  apply(text: string, rules: readonly Rule[], loaded: LoadedRules): Promise<Verdict> {
    return review(text, rules, this.portsFor(loaded));
  }

  private portsFor({ root }: LoadedRules): Ports {
    return { ...createPorts(root, process.env, this.modules), now: () => this.now ?? new Date() };
  }
}
