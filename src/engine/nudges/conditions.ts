import { resolve } from "pathe";
import type { Tests } from "../conditions/evaluate";
import type { EventContext } from "../events/context";
import type { Nudge, NudgeEvent } from "./nudge";

const DAY = 86_400_000;

export const promptsKey = (sessionId: string): string => `prompts ${sessionId}`;

/** The tests of the conditions that only nudges have: on files' ages, on the context, and by a command. */
export function nudgeTests(nudge: Nudge, event: NudgeEvent, context: EventContext): Tests {
  const { store, sessionId } = context;
  const outerRoot = nudge.outer?.when?.root;
  const changedAt: EventContext["changedAt"] = (path) =>
    context.changedAt(outerRoot === undefined || path.startsWith("~") ? path : resolve(outerRoot, path));
  const daysApart = (from: number | undefined, to: number | undefined, days: number): number | undefined =>
    from !== undefined && to !== undefined && to - from > days * DAY
      ? Math.floor((to - from) / DAY)
      : undefined;
  return {
    // This one goes first, because it counts prompts whether or not the others hold.
    async unchangedFor({ path, prompts }, _, { facts }) {
      const key = JSON.stringify(["unchanged", sessionId, nudge.id, await changedAt(path)]);
      facts.prompts = await (event.type === "prompt" ? store.increment(key) : promptsSince(key, context));
      return facts.prompts < prompts ? `it is unchanged for ${facts.prompts}` : undefined;
    },
    async olderThan({ path, days }, _, { facts }) {
      facts.days = daysApart(await changedAt(path), context.now().getTime(), days);
      return facts.days === undefined ? "the file is newer, or missing" : undefined;
    },
    async newerThan({ path, than, days }, _, { facts }) {
      facts.days = daysApart(await changedAt(than), await changedAt(path), days);
      return facts.days === undefined ? "the file is not that much newer, or one is missing" : undefined;
    },
    async contextAbove(least) {
      const percent = await context.contextPercent();
      if (percent === undefined) return "the size of the context is not known";
      return percent > least ? undefined : `the context is ${percent}% full`;
    },
    async succeeds(line) {
      const { exitCode } = await context.runCommand(line, nudge, event);
      if (exitCode === 126 || exitCode === 127) throw new Error('its "succeeds" command could not be run');
      return exitCode === 0 ? undefined : `it exited with code ${exitCode}`;
    },
  };
}

/** On other events, the prompts since this state of the file was first seen. */
async function promptsSince(key: string, { store, sessionId }: EventContext): Promise<number> {
  const promptNumber = await store.count(promptsKey(sessionId));
  const isNewPrompt = (await store.increment(`${key} ${promptNumber}`)) === 1;
  return isNewPrompt ? store.increment(key) : store.count(key);
}
