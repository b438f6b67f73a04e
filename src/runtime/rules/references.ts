import { existsSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { quote } from "../../engine/text/quote";
import { userPath } from "../processes/user-programs";
import { isInside, RULE_FILE } from "../protocol/places";
import { foldersUpFrom } from "../protocol/rule-search";

const LONGEST_PATH_SHOWN = 300;
const JSON_FILE = /\.jsonc?$/i;
const PATH = /^(?:\.\.?(?:[\\/]|$)|~[\\/])/;
const PACKAGE = /^(?:@[\w~-][\w.~-]*\/)?[\w~-][\w.~-]*(?:\/[\w~-][\w.~-]*)*$/;

/** Where an `extends` may lead. */
export interface Bounds {
  /** Real paths of folders. Without them it may lead anywhere. */
  readonly folders?: readonly string[];
  /** Paths outside those folders that the user has allowed. */
  readonly allowed: readonly string[];
  /** Another folder from which packages are looked up, such as a worktree's main checkout. */
  readonly packagesFrom?: string;
}

/** What an item of `extends` leads to. */
export type Target = {
  /** The paths that were tried, as they are before links are followed. The last is the file's, if there is one. */
  readonly tried: readonly string[];
  /** It is outside the bounds, under this path. Without `file`, it was not looked at. */
  readonly outside?: string;
} & (
  | { readonly file: string; readonly fault?: undefined }
  | { readonly file?: undefined; readonly fault: string }
);

/** `from` is the real path of the file that names it. */
export function findTarget(name: string, from: string, bounds: Bounds): Target {
  const withFileName = (path: string): string => (JSON_FILE.test(path) ? path : join(path, RULE_FILE));
  if (PATH.test(name) || isAbsolute(name)) {
    const path = withFileName(userPath(dirname(from), name));
    // Nothing is asked of the disk yet, because even a look at a network path is a request.
    if (!isWithinBounds(path, bounds) && !bounds.allowed.includes(path)) return refused(name, path, []);
    const fault = `Cannot extend ${quote(name)}: there is no file ${path.slice(-LONGEST_PATH_SHOWN)}. A path must lead to a .json file, or to a folder with a ${RULE_FILE}.`;
    return existsSync(path) ? targetAt(name, [path], bounds) : { tried: [path], fault };
  }
  if (!PACKAGE.test(name))
    return {
      tried: [],
      fault: `${quote(name)} is neither a path that starts with "./" or "../" nor the name of an npm package. Copydesk downloads nothing.`,
    };

  const starts = [dirname(from), bounds.packagesFrom ?? []].flat();
  const tried: string[] = [];
  for (const folder of new Set(starts.flatMap(foldersUpFrom))) {
    const packages = join(`${folder}/`, "node_modules");
    const path = withFileName(join(packages, name));
    tried.push(path);
    // Packages may be installed above the repository, where the project has no say.
    const isAbove = bounds.folders?.every((each) => !isInside(each, packages));
    if (existsSync(path)) return targetAt(name, tried, isAbove ? widened(bounds, packages) : bounds);
  }
  const advice = JSON_FILE.test(name)
    ? `For a file beside this one, write ${quote(`./${name}`)}.`
    : `Install it, such as with "npm install".`;
  return {
    tried,
    fault: `Cannot extend ${quote(name)}: no installed npm package of that name has a rule file. ${advice}`,
  };
}

export function widened(bounds: Bounds, folder: string): Bounds {
  return { ...bounds, folders: bounds.folders && [...bounds.folders, folder] };
}

function targetAt(name: string, tried: readonly string[], bounds: Bounds): Target {
  const path = tried.at(-1) ?? "";
  const file = realPathOf(path);
  const outside = isWithinBounds(file, bounds) ? undefined : path;
  if (outside && !bounds.allowed.includes(outside)) return refused(name, outside, tried);
  return JSON_FILE.test(file) ? { tried, file, outside } : { tried, outside, fault: notRuleFile(name) };
}

function isWithinBounds(path: string, { folders }: Bounds): boolean {
  return folders?.some((folder) => isInside(folder, path)) ?? true;
}

function refused(name: string, outside: string, tried: readonly string[]): Target {
  const fault = `${quote(name)} leads outside the repository, so it is not read until you trust the project.`;
  return { tried, outside, fault };
}

/** It says nothing of what the file holds. */
export function notRuleFile(name: string): string {
  return `Cannot extend ${quote(name)}: it is not a rule file. A rule file is a JSON object with "rules", "nudges" or "use".`;
}

/** The path itself, if nothing is there. */
export function realPathOf(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return path;
  }
}
