import { realpath } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { JsonObject } from "../../engine/json";
import { isInside } from "../../runtime/protocol/places";
import type { AgentDiagnosis, DoctorTarget, Obstacle } from "../adapter";
import { listIn, readSettings } from "../settings/settings-file";
import { objectIn } from "../shared/json";
import { geminiHome } from "./home";

/** What `/hooks disable` takes. */
export const HOOK_NAME = "copydesk";

export async function examineGemini({ folder }: DoctorTarget, userFile: string): Promise<AgentDiagnosis> {
  const problems: Obstacle[] = [];
  for (const file of new Set([userFile, join(folder, ".gemini", "settings.json")])) {
    const { hooksConfig } = await readSettings(file, true);
    if (objectIn(hooksConfig).enabled === false || listIn(hooksConfig, "disabled").includes(HOOK_NAME))
      problems.push({
        code: "hooks-off",
        message: `"hooksConfig" in ${file} switches Copydesk off in Gemini CLI. Remove that setting.`,
        file,
      });
  }
  if (!(await isTrusted(folder, await readSettings(userFile, true)))) {
    const message =
      "Gemini CLI runs no hook in this folder until you trust it. Start Gemini CLI here, and answer its question or type /permissions.";
    problems.push({ code: "folder-untrusted", message });
  }
  return { problems, untested: ["the hooks inside Gemini CLI. Only its files were checked."] };
}

/** As in Gemini CLI, the longest entry that covers the folder decides. */
async function isTrusted(folder: string, { security }: JsonObject): Promise<boolean> {
  const { GEMINI_CLI_TRUST_WORKSPACE: forced, GEMINI_CLI_TRUSTED_FOLDERS_PATH: chosen } = process.env;
  if (forced === "true" || forced === "false") return forced === "true";
  if (objectIn(objectIn(security).folderTrust).enabled === false) return true;
  const real = (path: string): Promise<string> => realpath(path).catch(() => path);
  const entries = Object.entries(
    await readSettings(chosen ?? join(geminiHome(), "trustedFolders.json"), true),
  );
  for (const [path, level] of entries.sort(([a], [b]) => b.length - a.length)) {
    const covered = level === "TRUST_PARENT" ? dirname(path) : path;
    if (isInside(await real(covered), await real(folder))) return level !== "DO_NOT_TRUST";
  }
  return false;
}
