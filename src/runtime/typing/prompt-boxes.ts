import type { EventNamed, HookAnswer } from "../../agents/hook-json/events";
import { annotationOf, type Assistance, suggestedText } from "../../assist/assist";
import { DEFAULT_DEBOUNCE_MS, Scheduler } from "../../assist/scheduler";
import { messageOf } from "../../engine/limits";
import { oneLine, quote } from "../../engine/text/quote";
import type { Hint, TypingRequest } from "../protocol/messages";
import { after } from "../timer";
import type { Visit } from "../visit";
import { debounceOf, type Place, type Typist } from "./typing-help";

export function placeOf({ loaded, caller, config }: Visit): Place {
  return { loaded, cwd: caller.cwd, options: config.assist };
}

function helpWith(
  typist: Typist,
  visit: Visit,
  typed: TypingRequest,
  log: (cause: unknown) => void,
  signal?: AbortSignal,
): Promise<Assistance> {
  const { session_id, env = {} } = visit.caller;
  return typist.assist(placeOf(visit), {
    ...typed,
    buffer: session_id,
    payload: visit.payload({}),
    env,
    signal,
    log,
  });
}

/** Whoever sends this event has done the waiting. */
export async function onUserInputChange(
  typist: Typist,
  visit: Visit,
  { input, cursor_position }: EventNamed<"UserInputChange">,
): Promise<HookAnswer> {
  const cursor = Math.min(cursor_position ?? Infinity, input.length);
  const log = (cause: unknown): void => visit.ports.trace?.(messageOf(cause));
  const help = await helpWith(typist, visit, { input, cursor }, log).catch(log);
  return help
    ? { suggestion: suggestedText(help, input, cursor), annotation: annotationOf(help) || undefined }
    : {};
}

/**
 * The terminal's prompt boxes. The mod sends every change, and the scheduler here decides which to answer.
 * A request that a later one overtakes gets the empty hint.
 */
export class PromptBoxes {
  private readonly waiting = new Map<string, { readonly serial: number; readonly cancel: () => void }>();

  constructor(private readonly typist: Typist) {}

  onChange(visit: Visit, typed: TypingRequest): Promise<Hint> {
    const { session_id } = visit.caller;
    const { serial = 0 } = typed;
    const earlier = this.waiting.get(session_id);
    if (earlier && earlier.serial > serial) return Promise.resolve({});
    earlier?.cancel();
    if (typed.input === "") return Promise.resolve({});
    return new Promise((resolve) => {
      const dropped: string[] = [];
      const answer = (hint: Hint): void => {
        this.waiting.delete(session_id);
        resolve({ ...hint, dropped });
      };
      const log = (cause: unknown): void => void dropped.push(messageOf(cause));
      const scheduler = new Scheduler<Assistance>({
        after,
        compute: (_, signal) => helpWith(this.typist, visit, typed, log, signal),
        show: (help) => help && answer(hintFor(help, typed)),
        log: (cause) => {
          log(cause);
          answer({});
        },
      });
      this.waiting.set(session_id, {
        serial,
        cancel() {
          scheduler.clear();
          answer({});
        },
      });
      scheduler.changed(() => typed.input, debounceOf(visit.config) ?? DEFAULT_DEBOUNCE_MS);
    });
  }
}

function hintFor(help: Assistance, { input, cursor }: TypingRequest): Hint {
  const { rewrite, continuation, secrets } = help;
  const text = suggestedText(help, input, cursor);
  // An annotation that names the corrections says enough. Any other suggestion has to be shown.
  const offer = continuation
    ? `Tab: ${quote(continuation.trim())}`
    : rewrite &&
      (rewrite.annotation?.startsWith("Did you mean") ? "Tab to accept" : `Tab: ${quote(rewrite.text)}`);
  return {
    status: oneLine([annotationOf(help), offer].filter(Boolean).join(" · ")) || undefined,
    underlines: [...(rewrite?.edits ?? []), ...secrets].flatMap(({ start, end }) =>
      start < end ? [{ start, end }] : [],
    ),
    suggestion:
      text === undefined ? undefined : { text, cursor: Math.max(0, cursor + text.length - input.length) },
  };
}
