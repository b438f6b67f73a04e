import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { STARTER_PROJECT_FILE, STARTER_RULE_FILE } from "../../config/starter";
import { errorCode } from "../files";
import type { Layer } from "../protocol/places";

/** Writes a starter file unless there is a file already, and says whether it did. */
export async function ensureRuleFile(path: string, layer: Layer): Promise<boolean> {
  await mkdir(dirname(path), { recursive: true });
  try {
    await writeFile(path, layer === "user" ? STARTER_RULE_FILE : STARTER_PROJECT_FILE, { flag: "wx" });
    return true;
  } catch (error) {
    if (errorCode(error) !== "EEXIST") throw error;
    return false;
  }
}
