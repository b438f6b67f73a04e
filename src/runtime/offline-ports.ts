import type { ReviewPorts } from "../engine/ports";
import { deadline } from "./deadline";

/** For rules that may be anybody's, as in a preview or a replay: nothing is run, and no model is asked. */
export const OFFLINE_PORTS: ReviewPorts = {
  deadline,
  now: () => new Date(),
  askModel: () => Promise.reject(new Error("no model is asked here")),
};
