export const DEFAULT_DEBOUNCE_MS = 500;

/** Help that takes longer than this is no help. Loading a dictionary or a module does not count. */
export const ANSWER_LIMIT_MS = 1000;

/** Port: starts a timer, and returns the function that cancels it. */
export type After = (ms: number, run: () => void) => () => void;

/** What the scheduler calls to get a suggestion, and to show it. */
export interface SchedulerPorts<Answer> {
  readonly after: After;
  /** The signal fires when the buffer changes, and the answer is no longer wanted. */
  readonly compute: (input: string, signal: AbortSignal) => Promise<Answer>;
  /** Called with undefined when what is showing no longer holds. */
  readonly show: (answer: Answer | undefined) => void;
  readonly log: (error: unknown) => void;
}

/** Asks for help once typing pauses, and never shows or hands out an answer made for another buffer. */
export class Scheduler<Answer> {
  private cancel?: () => void;
  private showing?: { readonly input: string; readonly answer: Answer };

  constructor(private readonly ports: SchedulerPorts<Answer>) {}

  /** `read` is called after the pause, so that a keystroke does not copy the buffer. */
  changed(read: () => string, debounceMs: number): void {
    this.clear();
    const wanted = new AbortController();
    const cancelTimer = this.ports.after(debounceMs, () => {
      const input = read();
      this.ports.compute(input, wanted.signal).then(
        (answer) => {
          if (wanted.signal.aborted || read() !== input) return;
          this.showing = { input, answer };
          this.ports.show(answer);
        },
        (error: unknown) => wanted.signal.aborted || this.ports.log(error),
      );
    });
    this.cancel = () => {
      cancelTimer();
      wanted.abort();
    };
  }

  /** The compare of compare and swap. */
  answerFor(read: () => string): Answer | undefined {
    return this.showing && this.showing.input === read() ? this.showing.answer : undefined;
  }

  /** Shows another answer for the same buffer. */
  revise(change: (answer: Answer) => Answer): void {
    if (!this.showing) return;
    this.showing = { ...this.showing, answer: change(this.showing.answer) };
    this.ports.show(this.showing.answer);
  }

  clear(): void {
    this.cancel?.();
    const wasShowing = this.showing !== undefined;
    this.showing = undefined;
    if (wasShowing) this.ports.show(undefined);
  }
}

/** One source of help. If it is slow or fails, the user gets the others and the log gets the cause. */
export async function withinLimit<T>(
  name: string,
  work: () => Promise<T> | T,
  ports: Pick<SchedulerPorts<T>, "after" | "log">,
): Promise<T | undefined> {
  let cancelTimer: (() => void) | undefined;
  const late = new Promise<never>((_, reject) => {
    cancelTimer = ports.after(ANSWER_LIMIT_MS, () => reject(new Error("it took longer than 1 s")));
  });
  try {
    return await Promise.race([work(), late]);
  } catch (error) {
    ports.log(`${name} was dropped: ${error instanceof Error ? error.message : String(error)}`);
    return undefined;
  } finally {
    cancelTimer?.();
  }
}
