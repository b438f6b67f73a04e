export interface SchedulerPorts<Answer> {
  /** Starts a timer, and returns the function that cancels it. */
  readonly after: (ms: number, run: () => void) => () => void;
  readonly compute: (input: string) => Promise<Answer>;
  /** Called with undefined when what is showing no longer holds. */
  readonly show: (answer: Answer | undefined) => void;
  readonly log: (error: unknown) => void;
}

/** Asks for help once typing pauses, and never shows or hands out an answer made for another buffer. */
export class Scheduler<Answer> {
  private generation = 0;
  private cancelTimer?: () => void;
  private showing?: { readonly input: string; readonly answer: Answer };

  constructor(private readonly ports: SchedulerPorts<Answer>) {}

  /** `read` is called after the pause, so that a keystroke does not copy the buffer. */
  changed(read: () => string, debounceMs: number): void {
    this.clear();
    const { generation } = this;
    this.cancelTimer = this.ports.after(debounceMs, () => {
      const input = read();
      this.ports.compute(input).then((answer) => {
        if (generation !== this.generation || read() !== input) return;
        this.showing = { input, answer };
        this.ports.show(answer);
      }, this.ports.log);
    });
  }

  /** The compare of compare and swap. */
  answerFor(buffer: string): Answer | undefined {
    return this.showing?.input === buffer ? this.showing.answer : undefined;
  }

  clear(): void {
    this.generation++;
    this.cancelTimer?.();
    if (this.showing) this.ports.show(undefined);
    this.showing = undefined;
  }
}
