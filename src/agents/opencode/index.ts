import type { Adapter } from "../adapter";
import { opencodeRoute } from "./route";
import { opencodeTranscripts } from "./transcripts";

export const opencode: Adapter = {
  name: "opencode",
  routes: [opencodeRoute],
  transcripts: opencodeTranscripts,
};
