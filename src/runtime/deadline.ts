import { createContext, Script } from "node:vm";
import { type Deadline, DeadlineError } from "../engine/deadline";
import { errorCode } from "./files";

// Only a script's timeout can interrupt a running regex, so the work is called from a one-line script.
const context: { work?: () => unknown } = createContext();
const callWork = new Script("work()");

export const deadline: Deadline = <T>(ms: number, work: () => T): T => {
  context.work = work;
  try {
    return callWork.runInContext(context, { timeout: ms }) as T;
  } catch (error) {
    throw errorCode(error) === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? new DeadlineError(ms) : error;
  } finally {
    context.work = undefined;
  }
};
