import { stat } from "node:fs/promises";
import { isAbsolute, resolve } from "node:path";
import type { FileFacts, ReviewContext } from "../engine/review/context";
import { once } from "../engine/once";
import { isWithin, type Places } from "../engine/shell/paths";
import { errorCode } from "./files";
import { userPath } from "./processes/user-programs";
import { readIfText } from "./text-input";

const MOST_NAMES = 100;
const MOST_FILES_OF_A_NAME = 20;
const SEARCH_MS = 1000;
const UNSEARCHED = new Set([".git", "node_modules", ".venv", "venv", "__pycache__"]);

/** The engine's ports to the disk. */
export function diskPorts(
  places: Places,
): Required<Pick<ReviewContext, "places" | "readFile" | "exists" | "lookUpFiles">> {
  return {
    places,
    readFile: (path) => readIfText(resolve(places.cwd, path)),
    exists: isThere,
    lookUpFiles: (names) => lookUpFiles(names.slice(0, MOST_NAMES), places),
  };
}

/** What may not be read is there all the same. */
function isThere(path: string): Promise<boolean> {
  return stat(path).then(
    () => true,
    (error: unknown) => errorCode(error) === "EACCES",
  );
}

async function lookUpFiles(
  names: readonly string[],
  { cwd, projects }: Places,
): Promise<Record<string, FileFacts>> {
  const [root = cwd] = projects;
  const endingOf = (name: string): string =>
    `/${name.replaceAll("\\", "/").replace(/^(?:\.{0,2}\/|@\/)+/, "")}`;
  // The session may have started in one package of a larger repository.
  const parents = ["..", "../..", "../../.."].map((up) => resolve(root, up));
  const search = once(() => searchFor(names.map(endingOf), root));

  async function factsOf(name: string): Promise<FileFacts | undefined> {
    // A network path would be a request to another machine.
    if (/^[\\/]{2}/.test(name)) return undefined;
    const direct = [cwd, ...projects, ...parents, resolve(root, "node_modules")].map((folder) =>
      userPath(folder, name),
    );
    const found = (await Promise.all(direct.map(async (path) => ((await isThere(path)) ? path : [])))).flat();
    // A path outside the project may be on a server, or in a container.
    if (found.length === 0 && /^(?:[~\\/]|[A-Za-z]:)/.test(name) && !isWithin(root, userPath(root, name)))
      return undefined;
    // A bare name may also mean a file of that name in another folder.
    const isSettled = found.length > 0 && (isAbsolute(name) || /[\\/]/.test(name));
    const elsewhere = isSettled ? [] : (await search())?.filter((path) => path.endsWith(endingOf(name)));
    const paths = [...new Set([...found, ...(elsewhere ?? [])])];
    if (paths.length === 0) return elsewhere && { exists: false };
    if (!elsewhere || paths.length > MOST_FILES_OF_A_NAME) return { exists: true };
    const lines = Math.max(...(await Promise.all(paths.map(linesIn))));
    return { exists: true, lines: lines === Infinity ? undefined : lines };
  }
  const facts = await Promise.all(names.map(async (name) => [name, await factsOf(name)] as const));
  return Object.fromEntries(facts.flatMap(([name, each]) => (each ? [[name, each]] : [])));
}

/** The project's files whose paths have one of the endings. Undefined if the project is too large to search in time. */
async function searchFor(endings: readonly string[], root: string): Promise<string[] | undefined> {
  const { fdir: Crawler } = await import("fdir");
  const signal = AbortSignal.timeout(SEARCH_MS);
  const paths = await new Crawler({ includeBasePath: true, pathSeparator: "/", signal })
    .exclude((folder) => UNSEARCHED.has(folder))
    .filter((path) => endings.some((ending) => path.endsWith(ending)))
    .crawl(root)
    .withPromise();
  return signal.aborted || !(await isThere(root)) ? undefined : paths;
}

async function linesIn(path: string): Promise<number> {
  return (await readIfText(path))?.replace(/\r?\n$/, "").split("\n").length ?? Infinity;
}
