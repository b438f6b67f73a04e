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
