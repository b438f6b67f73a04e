import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { type JsonObject, stringOrUndefined } from "../../../engine/json";
import type { Caller } from "../../../runtime/protocol/messages";
import { callerFolders } from "../../../runtime/protocol/places";
import type { Files } from "../../../runtime/protocol/rule-search";
import { sessionKeysIn } from "../../hook-json/caller";
import { HOOK_COMMAND } from "../../hook-json/command";
import { MOD_SESSION_VARIABLE, PANEL_ENTRYPOINT, PROOF_VARIABLE } from "../environment";

// What `copydesk hook` learns from being a child of Claude Code.

/** Tells `doctor`, if it started the client, that the bridge works. */
export function answersDoctor(): boolean {
  const folder = process.env[PROOF_VARIABLE];
  if (folder) writeFileSync(`${folder}/bridge`, "");
  return Boolean(folder);
}

/** The client runs a project's hook beside the user's, and one event must be handled once. */
export async function userSettingsHaveBridge(files: Files, configDir: string): Promise<boolean> {
  return HOOK_COMMAND.test((await files.read(`${configDir}/settings.json`)) ?? "");
}

export function isHandledByMod({ sessionId }: Caller): boolean {
  return sessionId === process.env[MOD_SESSION_VARIABLE];
}

export function bridgeCaller(payload: JsonObject): Caller {
  return {
    ...sessionKeysIn(payload),
    ...callerFolders(resolve(stringOrUndefined(payload.cwd) ?? "."), process.env.CLAUDE_PROJECT_DIR),
    hidesNotices: process.env.CLAUDE_CODE_ENTRYPOINT === PANEL_ENTRYPOINT,
    env: process.env,
  };
}
