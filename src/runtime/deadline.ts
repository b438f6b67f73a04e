import { createContext, Script } from "node:vm";
import { type Deadline, DeadlineError } from "../engine/deadline";
import { errorCode } from "./files";

// Only a script's timeout can interrupt a running regex, so the work is called from a one-line script.
const context: { work?: () => unknown } = createContext();
const callWork = new Script("work()");

const MOST_TRIES = 5;

/**
 * The timeout is in wall-clock time. Work that meets it without having had the processor, on a machine that
 * is busy or has just woken, is started again with twice the time.
 */
export const deadline: Deadline = <T>(ms: number, work: () => T, meter = { spentMs: 0 }): T => {
  for (let tries = 1, timeout = ms; ; tries++, timeout *= 2) {
    const [before, startedAt] = [process.cpuUsage(), performance.now()];
    const processorMs = (): number => {
      const { user, system } = process.cpuUsage(before);
      // The figure is for all threads, so it can exceed the time that has passed.
      return Math.min((user + system) / 1000, performance.now() - startedAt);
    };
    context.work = work;
    try {
      return callWork.runInContext(context, { timeout }) as T;
    } catch (error) {
      if (errorCode(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      if (processorMs() >= ms / 2 || tries === MOST_TRIES) throw new DeadlineError(ms);
    } finally {
      context.work = undefined;
      meter.spentMs += processorMs();
    }
  }
};
