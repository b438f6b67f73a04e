import type { AssistOptions } from "../config/schema/assist";

/** A row of a completion list. Its text takes the place of the token at the cursor. */
export interface Completion {
  readonly text: string;
  readonly kind: "ticket" | "symbol" | "path";
  readonly description?: string;
}

/** Where completions are taken from. */
export interface CompletionSources {
  /** Branch names and the subjects of recent commits, newest first. */
  readonly gitNames: () => Promise<readonly string[]>;
  /** The names in a folder of the project, with a slash after each folder's. */
  readonly list: (folder: string) => Promise<readonly string[]>;
  /** The paths of the project's files, with forward slashes. */
  readonly files: () => Promise<readonly string[]>;
  readonly symbols: readonly string[];
}

const TICKET = /\b(?!UTF|SHA|ISO|RFC|AES)[A-Z][A-Z\d]{1,9}-\d+|#\d+/g;
const MOST_ROWS = 20;

/** Claude Code runs a prompt that starts with "!" in the shell. */
export function isShellCommand(input: string): boolean {
  return /^\s*!/.test(input);
}

export function tokenBefore(input: string, cursor: number): string {
  // A mention in quotes may hold spaces.
  return /(?<!\S)@"[^"\n]*$|[^\s`"'([{]*$/.exec(input.slice(Math.max(0, cursor - 300), cursor))?.[0] ?? "";
}

export async function completions(
  token: string,
  options: AssistOptions,
  sources: CompletionSources,
): Promise<Completion[]> {
  const rows = [
    ...(/^(?:#\w*|[A-Z]{2,}|[A-Za-z]+)(?:-\d*)?$/.test(token) && /^#|-|^[A-Z]{2}/.test(token)
      ? await tickets(token, options, sources)
      : []),
    ...(token.startsWith("@") ? await mentions(token, sources) : await paths(token, sources)),
    ...(token.length >= 3 ? sources.symbols.filter((name) => name.startsWith(token)) : []).map(
      (text): Completion => ({ text, kind: "symbol" }),
    ),
  ];
  const seen = new Set([token]);
  return rows.filter(({ text }) => !seen.has(text) && seen.add(text)).slice(0, MOST_ROWS);
}

async function tickets(
  token: string,
  { tickets: listed = [] }: AssistOptions,
  sources: CompletionSources,
): Promise<Completion[]> {
  const own = Array.isArray(listed)
    ? listed.map((each) => /^(\S*?):?(?:\s+(.*))?$/.exec(each.trim())?.slice(1) ?? [])
    : Object.entries(listed);
  const fromGit = (await sources.gitNames()).flatMap((name) =>
    Array.from(name.matchAll(TICKET), ([id]) => [id, name]),
  );
  const bare = (text: string): string => text.replace(/^#/, "").toLowerCase();
  return [...own, ...fromGit].flatMap(([text = "", description]): Completion[] =>
    bare(text).startsWith(bare(token)) ? [{ text, kind: "ticket", description }] : [],
  );
}

/** A path in a sentence is only continued. A slash at its start is a command of Claude Code's. */
async function paths(token: string, sources: CompletionSources): Promise<Completion[]> {
  const { folder, name } = splitPath(token);
  if (folder === "" || folder === "/" || token.includes("://")) return [];
  const names = (await visibleIn(folder, name, sources)).filter((each) => each.startsWith(name));
  return names.map((each) => ({ text: folder + each, kind: "path" }));
}

/** The files that have the typed text anywhere in their path, in any letter case. */
async function mentions(token: string, sources: CompletionSources): Promise<Completion[]> {
  const typed = token.replace(/^@"?/, "").replaceAll("\\", "/");
  const { folder, name } = splitPath(typed);
  const inFolder = (await visibleIn(folder, name, sources)).map((each) => folder + each);
  if (inFolder.includes(typed)) return [];
  const [query, nameQuery] = [typed.toLowerCase(), name.toLowerCase()];
  const nameOf = (path: string): string => splitPath(path.replace(/\/$/, "")).name.toLowerCase();
  const near = inFolder.filter((path) => nameOf(path).includes(nameQuery));
  const anywhere = (typed === "" ? [] : await sources.files())
    .filter(
      (path) =>
        path.toLowerCase().includes(query) || (path.startsWith(folder) && nameOf(path).includes(nameQuery)),
    )
    .sort((a, b) => a.length - b.length);

  const matches = [...near, ...anywhere];
  const best = [
    ...matches.filter((path) => nameOf(path).startsWith(nameQuery)),
    ...matches.filter((path) => nameOf(path).includes(nameQuery)),
    ...matches,
  ];
  return best
    .slice(0, 4 * MOST_ROWS)
    .map((path) => ({ text: /\s/.test(path) ? `@"${path}"` : `@${path}`, kind: "path" }));
}

function splitPath(path: string): { folder: string; name: string } {
  const cut = path.lastIndexOf("/") + 1;
  return { folder: path.slice(0, cut), name: path.slice(cut) };
}

/** Hidden files are listed once something has been typed. */
async function visibleIn(folder: string, typed: string, sources: CompletionSources): Promise<string[]> {
  return (await sources.list(folder)).filter((name) => typed !== "" || !name.startsWith(".")).sort();
}

/** The names in source code that no one would take for ordinary words. */
export function symbolsIn(sources: readonly string[]): string[] {
  const names = sources.flatMap((source) => source.match(/(?<![\w$])[A-Za-z_$][\w$]{3,60}(?![\w$])/g) ?? []);
  return [...new Set(names)].filter(
    (name) => /[a-z][A-Z]|[A-Za-z]_[A-Za-z]/.test(name) && !/\d.*\d.*\d/.test(name),
  );
}
