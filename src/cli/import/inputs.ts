import { readdir, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "pathe";
import { isHookifyOrVale } from "../../config/import";
import { isInstructionFile } from "../../config/import/instructions/file-names";
import { InputError, LIMITS } from "../../engine/limits";
import { findConfigDir } from "../../runtime/config-dir";
import { findInstructionFiles, markdownIn, withImports } from "../../runtime/instructions/files";
import { cannotRead, readTextFile } from "../../runtime/text-input";

const CONVERTIBLE = /^hookify\..*\.md$|\.ya?ml$/i;
/** One in any other subfolder holds only there. */
const GOVERNS_FOLDER = /^(?:(?:\.claude|\.cursor|\.github|rules|instructions)\/.*|[^/]+)$/;

/** The files of one import. */
export interface Inputs {
  /** Absolute paths. */
  readonly instructionFiles: readonly string[];
  /** hookify's and Vale's, each with its text. */
  readonly otherFiles: ReadonlyMap<string, string>;
}

/** Without paths, the instruction files that apply in this folder. */
export async function inputsAt(paths: readonly string[]): Promise<Inputs> {
  const [named, otherFiles] = [new Array<string>(), new Map<string, string>()];
  for (const path of (await Promise.all(paths.map(filesIn))).flat()) {
    const text = await readTextFile(path, LIMITS.ruleFile);
    if (!isInstructionFile(resolve(path)) && isHookifyOrVale(path, text)) otherFiles.set(path, text);
    else
      named.push(resolve(path), ...(basename(path) === "CLAUDE.md" ? await rulesBeside(resolve(path)) : []));
  }
  const found =
    paths.length > 0
      ? await withImports(named.map((path) => ({ path })))
      : await findInstructionFiles(findConfigDir(), resolve());
  if (paths.length === 0 && found.length === 0)
    throw new InputError("There is no CLAUDE.md or other instruction file here. Name the files to import.");
  return { instructionFiles: found.map(({ path }) => path), otherFiles };
}

function rulesBeside(path: string): Promise<string[]> {
  const folder = dirname(path);
  return markdownIn(
    join(
      folder,
      basename(folder) === ".claude" || folder === resolve(findConfigDir()) ? "" : ".claude",
      "rules",
    ),
  );
}

async function filesIn(path: string): Promise<string[]> {
  const file = await stat(path).catch((error: unknown) => Promise.reject(cannotRead(path, error)));
  if (!file.isDirectory()) return [path];
  const names = await readdir(path, { recursive: true });
  return names
    .map((name) => join(name))
    .filter(
      (name) =>
        CONVERTIBLE.test(basename(name)) ||
        (GOVERNS_FOLDER.test(name) && isInstructionFile(resolve(path, name))),
    )
    .sort()
    .map((name) => join(path, name));
}
