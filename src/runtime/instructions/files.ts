import { readdir, realpath, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, resolve } from "pathe";
import { importsIn } from "../../config/import/instructions/imports";
import { nodeFiles } from "../node-files";
import { isInside, LOCAL_RULE_FILE, parentOf, RULE_FILE, userRuleFile } from "../protocol/places";
import { readIfText } from "../text-input";

/** An instruction file, and the rule file that its rules belong in. */
export interface InstructionFile {
  readonly path: string;
  readonly ruleFile: string;
}

const PROJECT_FILES = [
  "CLAUDE.md",
  ".claude/CLAUDE.md",
  "AGENTS.md",
  "GEMINI.md",
  ".cursorrules",
  ".github/copilot-instructions.md",
];
const PROJECT_FOLDERS = [".claude/rules", ".cursor/rules", ".github/instructions"];
/** As in Claude Code. */
const DEEPEST_IMPORT = 5;

/** The user's instruction files, then those of each folder from the repository's root down to `folder`. */
export async function findInstructionFiles(configDir: string, folder?: string): Promise<InstructionFile[]> {
  const own = [join(configDir, "CLAUDE.md"), ...(await markdownIn(join(configDir, "rules")))];
  const found = own.map((path) => ({ path, ruleFile: userRuleFile(resolve(configDir)) }));
  for (const each of folder ? await foldersFromRoot(resolve(folder)) : [])
    for (const path of await instructionFilesIn(each)) found.push(instructionFileAt(path, configDir, each));
  return withImports(found);
}

/** The instruction files of one folder, without their imports. */
async function instructionFilesIn(folder: string): Promise<string[]> {
  const inFolders = await Promise.all(PROJECT_FOLDERS.map((name) => markdownIn(join(folder, name))));
  const paths = [...PROJECT_FILES, "CLAUDE.local.md"].map((name) => join(folder, name));
  const exist = await Promise.all(paths.map(nodeFiles.exists));
  return [...paths.filter((_, i) => exist[i]), ...inFolders.flat()];
}

/** Says which rule file an instruction file belongs to: the user's, or that of the folder which it governs. */
export function instructionFileAt(file: string, configDir: string, project?: string): InstructionFile {
  const path = resolve(file);
  if (isInside(resolve(configDir), path)) return { path, ruleFile: userRuleFile(resolve(configDir)) };
  const root = project ?? /^(.*)\/\.(?:claude|cursor|github)\//.exec(path)?.[1] ?? dirname(path);
  return { path, ruleFile: join(root, ".claude", /\.local\.md$/i.test(path) ? LOCAL_RULE_FILE : RULE_FILE) };
}

/** Each file that exists, followed by its `@imports`. A file that has two names, through a link, is listed once. */
export async function withImports<T extends { readonly path: string }>(files: readonly T[]): Promise<T[]> {
  const found = new Map<string, T>();
  const visit = async (file: T, depth: number): Promise<void> => {
    const real = await realpath(file.path).catch(() => undefined);
    if (real === undefined || found.has(real) || !(await stat(real)).isFile()) return;
    found.set(real, file);
    const names = depth < DEEPEST_IMPORT ? importsIn((await readIfText(real)) ?? "") : [];
    for (const name of names) {
      const path = resolve(
        dirname(file.path),
        name.replace(/^~(?=\/)/, () => homedir()),
      );
      await visit({ ...file, path }, depth + 1);
    }
  };
  for (const file of files) await visit(file, 0);
  return [...found.values()];
}

export async function markdownIn(folder: string): Promise<string[]> {
  const names = await readdir(folder, { recursive: true }).catch(() => []);
  return names
    .filter((name) => /\.mdc?$/i.test(name))
    .sort()
    .map((name) => join(folder, name));
}

/** Outside a repository, the folder alone. */
async function foldersFromRoot(folder: string): Promise<string[]> {
  const folders: string[] = [];
  for (let each: string | undefined = folder; each; each = parentOf(each)) {
    folders.unshift(each);
    if (await nodeFiles.exists(join(each, ".git"))) return folders;
  }
  return [folder];
}
