import { annotationOf, type Assistance, suggestedText } from "../../assist/assist";
import { DEFAULT_DEBOUNCE_MS, Scheduler } from "../../assist/scheduler";
import type { AgentEvent } from "../../engine/events/event";
import type { Outcome } from "../../engine/events/outcome";
import { messageOf } from "../../engine/limits";
import type { Caller } from "../protocol/messages";
import type { Hint, TypingRequest } from "../protocol/typing";
import { after } from "../timer";
import { hintFor } from "./hint";
import { debounceOf, type TypingHelp, type TypingPlace } from "./typing-help";

/**
 * The terminal's prompt boxes. The mod sends every change, and the scheduler here decides which to answer.
 * A request that a later one overtakes gets the empty hint.
 */
export class PromptBoxes {
  private readonly waiting = new Map<string, { readonly serial: number; readonly cancel: () => void }>();

  constructor(private readonly typingHelp: TypingHelp) {}

  /** For a sender that has done the waiting. */
  async onPause(
    place: TypingPlace,
    caller: Caller,
    { text: input, cursor }: AgentEvent<"typing">,
    trace?: (line: string) => void,
  ): Promise<Outcome> {
    const log = (cause: unknown): void => trace?.(messageOf(cause));
    const help = await this.typingHelp
      .assist(place, { input, cursor, caller, log, buffer: caller.sessionId })
      .catch(log);
    return help ? { text: suggestedText(help, input), annotation: annotationOf(help) || undefined } : {};
  }

  onChange(place: TypingPlace, caller: Caller, typed: TypingRequest): Promise<Hint> {
    const { sessionId } = caller;
    const { serial = 0 } = typed;
    const earlier = this.waiting.get(sessionId);
    if (earlier && earlier.serial > serial) return Promise.resolve({});
    earlier?.cancel();
    if (typed.input === "") return Promise.resolve({});
    return new Promise((resolve) => {
      const dropped: string[] = [];
      const answer = (hint: Hint): void => {
        this.waiting.delete(sessionId);
        resolve({ ...hint, dropped });
      };
      const log = (cause: unknown): void => void dropped.push(messageOf(cause));
      const scheduler = new Scheduler<Assistance>({
        after,
        compute: (_, signal) =>
          this.typingHelp.assist(place, { ...typed, caller, log, signal, buffer: sessionId }),
        show: (help) => help && answer(hintFor(help, typed)),
        log: (cause) => {
          log(cause);
          answer({});
        },
      });
      this.waiting.set(sessionId, {
        serial,
        cancel() {
          scheduler.clear();
          answer({});
        },
      });
      scheduler.changed(() => typed.input, debounceOf(place.loaded.config) ?? DEFAULT_DEBOUNCE_MS);
    });
  }
}
