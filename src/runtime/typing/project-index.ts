import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import ignore from "ignore";
import { type ProjectWords, Vocabulary } from "../../assist/vocabulary";
import { languageOf } from "../../engine/document/source-files";
import { readIfText } from "../text-input";

// Limits are counts and not times, so that a busy machine gives the same suggestions as an idle one.
const MOST = { paths: 20_000, folders: 2000, filesRead: 300, bytesOfFile: 200_000, characters: 3_000_000 };

const UNLISTED_FOLDER = /^(?:\..*|node_modules|venv|__pycache__)$/;
const MANIFEST =
  /(?:^|\/)(?:package\.json|go\.mod|Cargo\.toml|pyproject\.toml|requirements[\w.-]*\.txt|Gemfile|composer\.json|pom\.xml|build\.gradle(?:\.kts)?|pubspec\.yaml|mix\.exs|[\w.-]+\.csproj|(?:docker-)?compose\.ya?ml)$/;
const OTHER_TEXT = /\.(?:md|mdx|rst|prisma|graphql|proto|tf)$/;

/** The paths of a project's files, nearest to its root first, without what its .gitignore lists. */
export async function listProject(root: string): Promise<string[]> {
  const ignored = ignore().add((await readIfText(join(root, ".gitignore"))) ?? "");
  const files: string[] = [];
  const folders = [""];
  for (const folder of folders) {
    for (const entry of await readdir(join(root, folder), { withFileTypes: true }).catch(() => [])) {
      const path = folder + entry.name + (entry.isDirectory() ? "/" : "");
      if (!ignore.isPathValid(path) || ignored.ignores(path)) continue;
      if (!entry.isDirectory()) files.push(path);
      else if (!UNLISTED_FOLDER.test(entry.name) && folders.length < MOST.folders) folders.push(path);
      if (files.length === MOST.paths) return files;
    }
  }
  return files;
}

export async function readProjectWords(
  root: string,
  paths: readonly string[],
  branches: readonly string[],
): Promise<ProjectWords> {
  const isText = (path: string): boolean => languageOf(path) !== undefined || OTHER_TEXT.test(path);
  const manifests = await readSome(
    root,
    paths.filter((path) => MANIFEST.test(path)),
  );
  return {
    names: new Vocabulary([root, ...paths, ...branches, ...manifests]),
    contents: new Vocabulary(await readSome(root, paths.filter(isText))),
  };
}

async function readSome(root: string, paths: readonly string[]): Promise<string[]> {
  const texts: string[] = [];
  let room = MOST.characters;
  for (const path of paths.slice(0, MOST.filesRead)) {
    const { size = Infinity } = (await stat(join(root, path)).catch(() => undefined)) ?? {};
    if (size > Math.min(room, MOST.bytesOfFile)) continue;
    room -= size;
    texts.push((await readIfText(join(root, path))) ?? "");
  }
  return texts;
}
