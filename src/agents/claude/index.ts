import type { Adapter, Route } from "../adapter";
import { bridgeRoute } from "./bridge/route";
import { MOD, MOD_UNDER_POLICY } from "./capabilities";
import type { ModEvents } from "./mod-messages";
import { oldModRoute } from "./old-mod";
import { historyPath, readPromptHistory } from "./prompt-history";
import { claudeTranscripts } from "./transcripts";

/** The mod decodes the client's events by itself, so what it sends needs no translation. */
function modRoute(underPolicy: boolean): Route {
  return {
    name: "mod",
    capabilities: underPolicy ? MOD_UNDER_POLICY : MOD,
    decode({ endpoint, body }) {
      const sent = endpoint === "events" || endpoint === "command" ? (body as ModEvents) : undefined;
      return sent?.underPolicy === underPolicy
        ? { events: sent.events, encode: (outcome) => outcome }
        : undefined;
    },
  };
}

export const claude: Adapter = {
  name: "claude",
  routes: [modRoute(false), modRoute(true), oldModRoute, bridgeRoute],
  transcripts: claudeTranscripts,
  promptHistory: { path: historyPath, read: readPromptHistory },
};
