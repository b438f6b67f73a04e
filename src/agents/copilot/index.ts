import type { Adapter } from "../adapter";
import { copilotRoute } from "./route";
import { copilotTranscripts } from "./transcripts";

export const copilot: Adapter = { name: "copilot", routes: [copilotRoute], transcripts: copilotTranscripts };
