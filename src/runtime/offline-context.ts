import type { ReviewContext } from "../engine/review/context";
import { deadline } from "./deadline";

/** For rules that may be anybody's, as in a preview or a replay: nothing is run, and no model is asked. */
export const OFFLINE_CONTEXT: ReviewContext = { deadline, now: () => new Date() };
