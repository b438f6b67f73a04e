import type { Adapter } from "../adapter";
import { geminiRoute } from "./route";
import { geminiTranscripts } from "./transcripts";

export const gemini: Adapter = { name: "gemini", routes: [geminiRoute], transcripts: geminiTranscripts };
