import { resolve as resolveWithPathe } from "pathe";
import type { Invocation } from "./invocation";

/** The folders against which a line's paths are read. */
export interface Places {
  /** Where the shell is when the line starts. */
  readonly cwd: string;
  /** The project's root, and the folder in which the session started, if that is another. */
  readonly projects: readonly string[];
  readonly home: string;
  readonly temp: string;
}

/** For a text that belongs to no session. */
export const NOWHERE: Places = { cwd: "/project", projects: ["/project"], home: "/home/user", temp: "/tmp" };

/** Ways to write a folder at the start of a word, in sh, PowerShell and cmd.exe. */
const NAMED_FOLDERS: readonly (readonly [RegExp, (places: Places, cwd?: string) => string | undefined])[] = [
  [/^(?:~|\$\{?(?:env:)?(?:HOME|USERPROFILE)(?::\?[^}]*)?\}?|%USERPROFILE%)(?![^\\/])/i, ({ home }) => home],
  [/^(?:\$\{?PWD\}?(?:\.Path)?|\$\((?:pwd|Get-Location)\)|`pwd`|%CD%)(?![^\\/])/i, (_, cwd) => cwd],
  [
    /^(?:\$\{?(?:env:)?CLAUDE_PROJECT_DIR\}?|\$\(git rev-parse --show-toplevel\))(?![^\\/])/,
    ({ projects }) => projects[0],
  ],
  [/^(?:\$\{?(?:env:)?(?:TMPDIR|TEMP|TMP)(?::-[^}]*)?\}?|%TE?MP%)(?![^\\/])/i, ({ temp }) => temp],
  [/^\$\(mktemp\b[^)]*\)/, ({ temp }) => `${temp}/new`],
  [/^(?:\$env:(?:SystemRoot|windir)|%(?:SystemRoot|windir)%)/i, () => "C:/Windows"],
];
const UNKNOWN_PART = /[$`]|%\w+%|\{\}/;

/** pathe writes the root of a drive as `/C:`. */
function resolve(...parts: string[]): string {
  return resolveWithPathe(...parts).replace(/^\/([A-Za-z]:)\/?$/, "$1/");
}

/** The absolute path that a word names, with forward slashes. Undefined if it depends on something unknown. */
export function pathOfWord(
  word: string,
  { directoryChanges }: Pick<Invocation, "directoryChanges">,
  places: Places,
): string | undefined {
  let path: string | undefined = places.cwd;
  for (const step of [...directoryChanges, word]) path = resolveFrom(path, step, places);
  return path;
}

function resolveFrom(cwd: string | undefined, word: string, places: Places): string | undefined {
  const [pattern, folderOf] = NAMED_FOLDERS.find(([named]) => named.test(word)) ?? [];
  const rest = pattern ? word.replace(pattern, "") : word;
  if (word === "" || UNKNOWN_PART.test(rest)) return undefined;
  const base = folderOf ? folderOf(places, cwd) : cwd;
  if (folderOf) return base && resolve(`${base}/${rest}`);

  // Git Bash writes C:\ as /c/.
  const isOnWindows = /^[A-Za-z]:/.test(places.cwd);
  const native = isOnWindows ? word.replace(/^\/([a-z])(?:\/|$)/i, "$1:/") : word;
  if (/^(?:[A-Za-z]:|[\\/])/.test(native)) return resolve(native.replace(/^[A-Za-z]:$/, "$&/"));
  return base && resolve(base, native);
}

/** One spelling for each path, for comparison only. */
function folded(path: string): string {
  const absolute = resolve(path).replace(/\/$/, "");
  return /^[A-Za-z]:/.test(absolute) ? absolute.toLowerCase() : absolute;
}

/** Whether `path` is the folder itself, or lies in it. */
export function isWithin(folder: string, path: string): boolean {
  return `${folded(path)}/`.startsWith(`${folded(folder)}/`);
}
