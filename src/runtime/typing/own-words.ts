import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { findNodeAtLocation, getNodeValue } from "jsonc-parser";
import { appendItem } from "../../config/jsonc/lists";
import { parseJsonc } from "../../config/jsonc/syntax";
import { InputError, LIMITS } from "../../engine/limits";
import { quote } from "../../engine/text/quote";
import { userRuleFile } from "../protocol/places";
import { readTextFile } from "../text-input";

const WORDS = ["assist", "words"];
const NEW_FILE = '{\n  "version": 1\n}\n';

/** Adds a word to `assist.words` in the user's rule file, and keeps the rest of the file as it is. */
export async function addOwnWord(configDir: string, word: string): Promise<void> {
  const path = userRuleFile(configDir);
  const text = existsSync(path) ? await readTextFile(path, LIMITS.ruleFile) : NEW_FILE;
  const { root, faults } = parseJsonc(text);
  const assist = root && findNodeAtLocation(root, ["assist"]);
  if (faults.length > 0 || [root, assist].some((node) => node && node.type !== "object"))
    throw new InputError(
      `Cannot add ${quote(word)} to your words, because ${path} has an error. Fix that first.`,
    );
  const words = root && findNodeAtLocation(root, WORDS);
  if (words && [getNodeValue(words) as unknown].flat().includes(word)) return;

  await mkdir(configDir, { recursive: true });
  const { default: writeFileAtomic } = await import("write-file-atomic");
  await writeFileAtomic(path, appendItem(text, WORDS, word));
}
