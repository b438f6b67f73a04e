import { type Dirent, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import { InputError } from "../../engine/limits";
import { decodeText } from "../decode-text";
import { cannotRead } from "../text-input";

const MOST_FILES = 1_000_000;
const NEVER_READ = new Set([".git", ".hg", ".svn", "node_modules"]);

/** The patterns of one ignore file, and the folder at which they start. */
interface IgnoreFile {
  readonly folder: string;
  readonly patterns: Ignore;
}

/** The nearest folder that has a `.git`, from this one up. */
export function repositoryOf(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : repositoryOf(dirname(folder));
}

/** The files below a folder that git does not ignore, in the order of their names. Links are not followed. */
export function filesIn(given: string, onError: (error: InputError) => void): string[] {
  const files: string[] = [];
  const visit = (folder: string, inherited: readonly IgnoreFile[]): void => {
    const entries = entriesOf(folder, onError);
    const hasOwn = entries.some(({ name }) => name === ".gitignore");
    const ignoreFiles = hasOwn ? [...inherited, ...readIgnoreFile(folder, ".gitignore")] : inherited;
    for (const entry of entries) {
      const path = join(folder, entry.name);
      if (NEVER_READ.has(entry.name) || isIgnored(path, entry.isDirectory(), ignoreFiles)) continue;
      if (entry.isDirectory()) visit(path, ignoreFiles);
      else if (entry.isFile() && files.push(path) > MOST_FILES)
        throw new InputError(`${given} has more than the limit of ${MOST_FILES} files.`);
    }
  };
  const start = resolve(given);
  const above = ignoreFilesAbove(start);
  // A folder that the user names is read even if it is ignored.
  visit(start, isIgnored(start, true, above) ? [] : above);
  return files;
}

function entriesOf(folder: string, onError: (error: InputError) => void): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch (error) {
    onError(cannotRead(folder, error));
    return [];
  }
}

/** From the repository's root, or outside one from the current folder, down to the folder's parent. */
function ignoreFilesAbove(start: string): IgnoreFile[] {
  const root = repositoryOf(start) ?? (start.startsWith(resolve() + sep) ? resolve() : start);
  const files: IgnoreFile[] = [];
  for (let folder = start; folder !== root;)
    files.unshift(...readIgnoreFile((folder = dirname(folder)), ".gitignore"));
  return [...readIgnoreFile(root, ".git/info/exclude"), ...files];
}

function readIgnoreFile(folder: string, name: string): IgnoreFile[] {
  try {
    const text = decodeText(readFileSync(join(folder, name)), { fatal: false });
    const ignoreCase = process.platform !== "linux";
    return [{ folder, patterns: ignore({ ignoreCase, allowRelativePaths: true }).add(text) }];
  } catch {
    return [];
  }
}

/** The deepest file that has a pattern for the path decides. */
function isIgnored(path: string, isFolder: boolean, ignoreFiles: readonly IgnoreFile[]): boolean {
  for (const { folder, patterns } of ignoreFiles.toReversed()) {
    const name = relative(folder, path).replaceAll(sep, "/");
    const { ignored, unignored } = name ? patterns.test(isFolder ? `${name}/` : name) : {};
    if (ignored === true || unignored === true) return ignored === true;
  }
  return false;
}
