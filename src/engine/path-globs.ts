import { relative } from "pathe";
import picomatch from "picomatch/posix";
import { isWithin, type Places } from "./shell/paths";

/** `path` is from the project's root, with forward slashes. A glob without a slash matches in any folder. */
export function matchesPathGlob(glob: string, path: string): boolean {
  const anchored = glob.replace(/^\.?\//, "").replace(/\/$/, "/**") || "**";
  const subject = glob.includes("/") ? path : (path.split("/").at(-1) ?? "");
  return picomatch(anchored, { dot: true, nocase: true })(subject);
}

/** Whether a path matches one of the globs, and none of those that start with `!`. */
export function isListed(
  globs: readonly string[],
  matches: (glob: string) => boolean,
  byDefault: () => boolean,
): boolean {
  const excluded = globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1));
  const included = globs.filter((glob) => !glob.startsWith("!"));
  return (included.length > 0 ? included.some(matches) : byDefault()) && !excluded.some(matches);
}

/** An absolute path as the project names it, or as it is if it lies outside. */
export function fromRoot(path: string, { projects: [root] }: Places): string {
  return root !== undefined && isWithin(root, path) ? relative(root, path) || "." : path;
}

/** For a condition's globs. A folder stands for all that it holds, and only `/…` and `~/…` reach outside the project. */
export function matchesFile(
  globs: readonly string[],
  path: string,
  places: Places,
  { mayBeFolder = false } = {},
): boolean {
  const named = fromRoot(path, places);
  const matches = (glob: string): boolean => {
    const absolute = glob.replace(/^~(?=\/)/, places.home.replaceAll("\\", "/"));
    if (/^(?:[A-Za-z]:)?\//.test(absolute) && picomatch(absolute, { dot: true, nocase: true })(path))
      return true;
    if (named === path) return false;
    const holdsMatches = mayBeFolder && (named === "." || glob.replace(/^\.?\//, "").startsWith(`${named}/`));
    return (
      holdsMatches || matchesPathGlob(glob, named) || (glob !== "" && matchesPathGlob(`${glob}/**`, named))
    );
  };
  return isListed(globs, matches, () => named !== path);
}
