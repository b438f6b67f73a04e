import type { StoredSession, TranscriptFormat } from "../agents/adapter";
import type { ReplayReport } from "../engine/replay/report";
import type { Rule } from "../engine/rule";
import { replay as replayEntries, type ReplayOptions } from "./replay/replay";

/** For the rule editor, until it calls `replay/replay.ts`. */
export function replay(
  rules: readonly Rule[],
  found: readonly StoredSession[],
  { format, ...options }: Omit<ReplayOptions, "adapters" | "configDir"> & { format: TranscriptFormat },
): Promise<ReplayReport> {
  const transcripts = { ...format, find: () => Promise.resolve([...found]) };
  const adapters = [{ name: "", routes: [], transcripts }];
  return replayEntries({ rules, nudges: [] }, { ...options, adapters, configDir: "" });
}
