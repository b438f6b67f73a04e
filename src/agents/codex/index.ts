import type { Adapter } from "../adapter";
import { codexRoute } from "./route";
import { codexTranscripts } from "./transcripts";

export const codex: Adapter = { name: "codex", routes: [codexRoute], transcripts: codexTranscripts };
