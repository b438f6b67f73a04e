import { setTimeout as sleep } from "node:timers/promises";

export { sleep };

/** Polls until `read` gives something truthy, or something that matches, and returns it. */
export async function until<T>(read: () => T | Promise<T>, wanted?: string | RegExp, ms = 30_000) {
  for (const end = Date.now() + ms; ; await sleep(50)) {
    const value = await read();
    const isWanted =
      wanted instanceof RegExp ? wanted.test(`${value}`) : wanted === undefined ? value : value === wanted;
    if (isWanted) return value as NonNullable<T>;
    if (Date.now() > end) throw new Error(`Waited ${ms} ms for ${wanted ?? read}. Last saw:\n${value}`);
  }
}

/** For something that must not happen: runs an assertion again and again, for longer than it would take to. */
export async function throughout(ms: number, assert: () => unknown) {
  for (const end = Date.now() + ms; Date.now() < end; await sleep(50)) await assert();
  await assert();
}

/** Waits until `read` has given the same for a while, as a screen does once it is drawn. */
export async function settled(read: () => Promise<string>, ms = 500) {
  let [last, since] = [await read(), Date.now()];
  await until(async () => {
    const now = await read();
    if (now !== last) [last, since] = [now, Date.now()];
    return Date.now() - since >= ms;
  });
  return last;
}
