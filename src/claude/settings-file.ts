import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { InputError, messageOf } from "../core/limits";
import { isJsonObject, type JsonObject } from "../core/rules/entry";
import { strictJsonFault } from "../core/rules/syntax";
import { positionsIn } from "../core/text/position";

const BOM = "\ufeff";

export const settingsPath = (configDir: string): string => join(configDir, "settings.json");

/** The file's text as it is on disk, or undefined if there is no file. */
export async function readSettingsText(configDir: string): Promise<string | undefined> {
  const path = settingsPath(configDir);
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(await readFile(path));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw new InputError(`Cannot read ${path}: ${messageOf(error)}`);
  }
}

/** Applies a change to the text after the byte order mark, if there is one. */
export function pastBom(text: string, change: (json: string) => string): string {
  return text.startsWith(BOM) ? BOM + change(text.slice(1)) : change(text);
}

/** Claude Code reads strict JSON here: a comment or a trailing comma switches the whole file off. */
export function parseSettings(configDir: string, text: string): JsonObject {
  const json = text.replace(BOM, "");
  if (json.trim() === "") return {};
  const refuse = (offset: number, message: string): never => {
    const { line, column } = positionsIn(json)(offset);
    throw new InputError(
      `${settingsPath(configDir)}:${line}:${column}: ${message} The file was left as it is.`,
    );
  };
  const fault = strictJsonFault(json);
  if (fault) refuse(fault.offset, fault.message);
  const settings: unknown = JSON.parse(json);
  return isJsonObject(settings) ? settings : refuse(0, "Settings must be one object.");
}

/** Follows a symbolic link and keeps the file's mode. */
export async function writeSettingsText(configDir: string, text: string | undefined): Promise<void> {
  await (text === undefined ? rm(settingsPath(configDir)) : writeFileAtomic(settingsPath(configDir), text));
}
