import { existsSync } from "node:fs";
import { mkdir, readdir, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import type { Command } from "commander";
import writeFileAtomic from "write-file-atomic";
import { convertFile } from "../../config/import";
import type { Conversion } from "../../config/import/conversion";
import { setJsonValue } from "../../config/jsonc/edit";
import { canEdit, Listing } from "../../config/listing";
import { LIST_NAMES, RULE_FILE_VERSION } from "../../config/schema/rule";
import type { JsonObject } from "../../engine/json";
import { InputError, LIMITS } from "../../engine/limits";
import { oneLine, quote } from "../../engine/text/quote";
import { cannotRead, readTextFile } from "../../runtime/text-input";
import { EXIT, tell, write } from "../terminal";

const CONVERTIBLE = /^hookify\..*\.md$|\.ya?ml$/i;
const NEW_FILE = `{\n  "version": ${RULE_FILE_VERSION}\n}\n`;

export function importCommand(program: Command): void {
  program
    .command("import")
    .description("convert hookify rules and Vale styles, and print them as a rule file")
    .argument("<files...>", "hookify.*.local.md files, Vale .yml files, or folders of them")
    .option("--into <file>", "add them to this rule file, which keeps its comments")
    .option("--fix", "apply Vale's suggestions as fixes, where by default they only advise")
    .action(run);
}

async function run(paths: string[], { into, fix }: { into?: string; fix?: boolean }): Promise<void> {
  const before = into && existsSync(into) ? await readTextFile(into, LIMITS.ruleFile) : NEW_FILE;
  if (!LIST_NAMES.every((list) => canEdit(before, list)))
    throw new InputError(`${into ?? ""} is not a valid rule file, and was left as it is.`);
  const conversions = new Map<string, Conversion>();
  for (const file of (await Promise.all(paths.map(filesIn))).flat())
    conversions.set(file, convertFile(resolve(file), await readTextFile(file, LIMITS.ruleFile), { fix }));

  const leftOut = (file: string, why: string): void => tell(oneLine(`${file}: not converted: ${why}`));
  let [text, added] = [before, 0];
  for (const list of LIST_NAMES) {
    const entries: JsonObject[] = new Listing(before).entries(list).map(({ value }) => value);
    const had = entries.length;
    for (const [file, conversion] of conversions) {
      for (const entry of conversion[list] ?? []) {
        if (!entries.some(({ id }) => id === entry.id)) entries.push(entry);
        else leftOut(file, `The name ${quote(String(entry.id))} is taken.`);
      }
    }
    for (const entry of entries.slice(had)) text = setJsonValue(text, [list, Infinity], entry);
    added += entries.length - had;
  }
  for (const [file, conversion] of conversions) {
    for (const why of conversion.leftOut ?? []) leftOut(file, why);
    for (const caution of conversion.cautions ?? []) tell(oneLine(`${file}: warning: ${caution}`));
  }

  if (!into) write(text);
  else if (added > 0) await mkdir(dirname(into), { recursive: true }).then(() => writeFileAtomic(into, text));
  tell(`${added} ${added === 1 ? "entry was" : "entries were"} ${into ? `added to ${into}` : "made"}.`);
  process.exitCode = added > 0 ? EXIT.ok : EXIT.denied;
}

async function filesIn(path: string): Promise<string[]> {
  const file = await stat(path).catch((error: unknown) => Promise.reject(cannotRead(path, error)));
  if (!file.isDirectory()) return [path];
  const names = await readdir(path, { recursive: true });
  return names
    .filter((name) => CONVERTIBLE.test(basename(name)))
    .sort()
    .map((name) => join(path, name));
}
