import { normalize, relative, resolve } from "node:path";
import { parseRuleFile } from "../../config/rule-file";
import type { Origin } from "../../engine/deadline";
import { nodeFiles } from "../node-files";
import { comparable } from "../protocol/places";
import { type Files, locateRuleFiles, type Project } from "../protocol/rule-search";
import { type Dependency, expand, type Expansion } from "./extended-files";
import { realPathOf } from "./references";
import type { ReadRuleFile, RuleFileReader } from "./rule-file-reader";
import type { ReadProject } from "./trust";
import { parseRecords, readRecordFiles } from "./trust-records";

/** The text that an editor holds for a rule file, which may not exist yet. */
export interface UnsavedFile {
  readonly path: string;
  readonly text: string;
}

/** All that is on disk for the rules of one folder. */
export interface Reading {
  readonly own: Expansion;
  /** From the repository's root down to the nearest. */
  readonly projects: readonly ReadProject[];
  /** The files that were found without `extends`. */
  readonly located: readonly ReadRuleFile[];
  /** Every other path that was read or looked for. */
  readonly dependencies: readonly Dependency[];
}

export async function readLayers(
  reader: RuleFileReader,
  configDir: string,
  cwd: string,
  unsaved?: UnsavedFile,
): Promise<Reading> {
  const isUnsaved = (path: string): boolean =>
    unsaved !== undefined && comparable(realPathOf(normalize(path))) === comparable(realPathOf(unsaved.path));
  const files: Files = { ...nodeFiles, exists: async (path) => isUnsaved(path) || nodeFiles.exists(path) };
  const readAs =
    (origin: Origin) =>
    async (path: string): Promise<ReadRuleFile> =>
      unsaved && isUnsaved(path)
        ? parseRuleFile(unsaved.path, unsaved.text, origin)
        : reader.read(path, origin);

  const { user, projects, top = cwd } = await locateRuleFiles(files, configDir, cwd);
  const located = user ? [await readAs("user")(user)] : [];
  const own = await expand([...located], readAs("user"), { allowed: [] });
  const dependencies = [...own.dependencies];

  const read: ReadProject[] = [];
  for (const project of projects) {
    const { root, mainRoot } = project;
    const recordFiles = await Promise.all(
      [root, mainRoot ?? []].flat().map((each) => readRecordFiles(configDir, each)),
    );
    const records = recordFiles.flatMap(parseRecords);
    const bounds = {
      folders: repositoryFolders(project, top),
      allowed: records.flatMap(({ outside }) => outside),
      packagesFrom: mainRoot,
    };
    const found = await Promise.all(project.files.map(readAs("project")));
    const expansion = await expand(found, readAs("project"), bounds, root);
    located.push(...found);
    dependencies.push(...expansion.dependencies, ...recordFiles.flat());
    read.push({ ...project, ...expansion, records });
  }
  return { own, projects: read, located, dependencies };
}

/** The repository, and for a worktree its main checkout too. */
function repositoryFolders({ root, mainRoot }: Project, top: string): string[] {
  return [top, mainRoot === undefined ? [] : resolve(mainRoot, relative(root, top))].flat().map(realPathOf);
}
