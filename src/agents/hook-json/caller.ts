import { type JsonObject, stringOrUndefined } from "../../engine/json";
import type { Caller } from "../../runtime/protocol/messages";

// The keys that every event has.

/** Who sent a payload, as far as the payload itself says. */
export function sessionKeysIn(
  payload: JsonObject,
): Pick<Caller, "sessionId" | "transcriptPath" | "permissionMode"> {
  return {
    sessionId: stringOrUndefined(payload.session_id) ?? "",
    transcriptPath: stringOrUndefined(payload.transcript_path),
    permissionMode: stringOrUndefined(payload.permission_mode),
  };
}

/** What users' programs are told of the caller. What is not known is null. */
export function commonKeysOf({ sessionId, cwd, transcriptPath, permissionMode }: ProgramCaller): JsonObject {
  return {
    session_id: sessionId ?? null,
    cwd,
    transcript_path: transcriptPath ?? null,
    permission_mode: permissionMode ?? null,
  };
}

/** The caller, for a program that may also run outside any session. */
export type ProgramCaller = Partial<Caller> & Pick<Caller, "cwd">;

/** For the launcher, which has to read an event without Node. */
export const SESSION_KEY = "session_id";
export const EVENTS_THAT_SHOW_NOTICES = ["SessionStart", "UserPromptSubmit"] as const;
