import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { STARTER_RULE_FILE } from "../core/rules/starter";
import { RULE_FILE } from "../protocol/places";
import { errorCode } from "./files";

/** Writes the starter rules into `folder`, unless a rule file is already there. */
export async function ensureRuleFile(folder: string): Promise<{ path: string; isNew: boolean }> {
  const path = join(folder, RULE_FILE);
  await mkdir(dirname(path), { recursive: true });
  try {
    await writeFile(path, STARTER_RULE_FILE, { flag: "wx" });
    return { path, isNew: true };
  } catch (error) {
    if (errorCode(error) !== "EEXIST") throw error;
    return { path, isNew: false };
  }
}
