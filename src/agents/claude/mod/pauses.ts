import type { Client } from "./client";

export const PAUSE = Symbol("pause");

/** Lines that arrive within this time are reviewed in one request. It is too short to see. */
const GATHER_MS = 40;

/** The items of a stream, with a `PAUSE` shortly after each moment at which `isDue` has come to hold. */
export async function* withPauses<T>(
  stream: AsyncIterable<T>,
  { after }: Pick<Client, "after">,
  isDue: () => boolean,
): AsyncGenerator<T | typeof PAUSE> {
  const items = stream[Symbol.asyncIterator]();
  let next: Promise<IteratorResult<T>> | undefined;
  let pause: Promise<typeof PAUSE> | undefined;
  let timer: { cancel(): void } | undefined;
  try {
    for (;;) {
      if (isDue()) pause ??= new Promise((resolve) => (timer = after(GATHER_MS, () => resolve(PAUSE))));
      next ??= items.next();
      const first = await (pause ? Promise.race([pause, next]) : next);
      if (first === PAUSE) {
        pause = undefined;
        if (isDue()) yield PAUSE;
        continue;
      }
      next = undefined;
      if (first.done) return;
      yield first.value;
    }
  } finally {
    if (pause) timer?.cancel();
    // Not awaited: it queues behind a chunk that may never come.
    items.return?.().catch(() => undefined);
  }
}
