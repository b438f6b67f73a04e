import { comparable, LOCAL_RULE_FILE, parentOf, RULE_FILE, userRuleFile } from "./places";

// The mod, the bridge and the host must agree on whether there are rules, so they share this search.

/** Port. Each call gives undefined, or nothing, for what is missing or unreadable. */
export interface Files {
  readonly exists: (path: string) => Promise<boolean>;
  readonly read: (path: string) => Promise<string | undefined>;
  readonly list: (path: string) => Promise<string[]>;
  readonly realPath: (path: string) => Promise<string | undefined>;
}

type Throwing = {
  [Call in keyof Files]: (path: string) => Awaited<ReturnType<Files[Call]>> | ReturnType<Files[Call]>;
};

/** Makes the port from calls that throw when they fail. */
export function filesFrom(calls: Throwing): Files {
  const orElse =
    <T>(call: (path: string) => T | Promise<T>, fallback: T) =>
    (path: string): Promise<T> =>
      Promise.resolve(path)
        .then(call)
        .catch(() => fallback);
  return {
    exists: orElse(calls.exists, false),
    read: orElse(calls.read, undefined),
    list: orElse(calls.list, []),
    realPath: orElse(calls.realPath, undefined),
  };
}

/** A folder that has rule files. */
export interface Project {
  readonly root: string;
  /** For a linked git worktree, the same folder in the main checkout. */
  readonly mainRoot?: string;
  /** The shared file, then the local one; only those that exist. */
  readonly files: readonly string[];
}

/** The rule files that apply in a folder, without those that they extend. */
export interface RuleFileLocations {
  readonly user?: string;
  /** The nearest project. */
  readonly project?: Project;
  /** From the repository's root down to the nearest. */
  readonly projects: readonly Project[];
  /** The repository's root, or else the outermost project's. */
  readonly top?: string;
}

export async function locateRuleFiles(
  files: Files,
  configDir: string,
  cwd: string,
): Promise<RuleFileLocations> {
  const user = userRuleFile(configDir);
  const [hasUserFile, found] = await Promise.all([files.exists(user), findProjects(files, configDir, cwd)]);
  return { user: hasUserFile ? user : undefined, project: found.projects.at(-1), ...found };
}

/** In the order of their layers. */
export function pathsOf({ user, projects }: RuleFileLocations): string[] {
  return [user ?? [], ...projects.map(({ files }) => files)].flat();
}

export async function hasRuleFile(files: Files, configDir: string, cwd: string): Promise<boolean> {
  return (
    (await files.exists(userRuleFile(configDir))) ||
    (await findProjects(files, configDir, cwd)).projects.length > 0
  );
}

/** A folder and all those above it. */
export function foldersUpFrom(start: string): string[] {
  const folders: string[] = [];
  for (let folder: string | undefined = start; folder !== undefined; folder = parentOf(folder))
    folders.push(folder);
  return folders;
}

/** The nearest project, wherever it is, and those above it in the same repository. */
async function findProjects(
  files: Files,
  configDir: string,
  cwd: string,
): Promise<Pick<RuleFileLocations, "projects" | "top">> {
  const folders = foldersUpFrom(cwd);
  const worktree = await findWorktree(files, folders);
  const projects: Project[] = [];

  for (const root of folders) {
    // The top of a disk has lost its slash, and without one it would mean the current folder.
    const path = /^(?:[A-Za-z]:)?$/.test(root) ? `${root}/` : root;
    const mainRoot =
      worktree && root.length >= worktree.root.length
        ? worktree.main + root.slice(worktree.root.length)
        : undefined;
    const found: string[] = [];
    // A worktree lacks whatever git ignores, such as the local file, and takes it from the main checkout.
    for (const name of [RULE_FILE, LOCAL_RULE_FILE]) {
      const file = (await ruleFileIn(root, name)) ?? (mainRoot && (await ruleFileIn(mainRoot, name)));
      if (file) found.push(file);
    }
    if (found.length > 0) projects.unshift({ root: path, mainRoot, files: found });
    if (projects.length > 0 && (await files.exists(`${root}/.git`))) return { projects, top: path };
  }
  return { projects, top: projects[0]?.root };

  async function ruleFileIn(root: string, name: string): Promise<string | undefined> {
    const file = `${root}/.claude/${name}`;
    if (!(await files.exists(file))) return undefined;
    const [folder = "", config = configDir] = await Promise.all(
      [`${root}/.claude`, configDir].map(files.realPath),
    );
    return comparable(folder) === comparable(config) ? undefined : file;
  }
}

async function findWorktree(
  files: Files,
  folders: readonly string[],
): Promise<{ root: string; main: string } | undefined> {
  for (const root of folders) {
    if (!(await files.exists(`${root}/.git`))) continue;
    const [, main] =
      /^gitdir: (.*)[\\/]\.git[\\/]worktrees[\\/]/.exec((await files.read(`${root}/.git`)) ?? "") ?? [];
    if (!main) return undefined;
    const absolute = main.startsWith(".") ? `${root}/${main}` : main;
    return { root, main: (await files.realPath(absolute)) ?? absolute };
  }
  return undefined;
}
