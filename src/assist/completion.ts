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
  readonly symbols: readonly string[];
}

const TICKET = /\b(?!UTF|SHA|ISO|RFC|AES)[A-Z][A-Z\d]{1,9}-\d+|#\d+/g;
const MOST_ROWS = 20;

export function tokenBefore(input: string, cursor: number): string {
  return /[^\s`"'([{]*$/.exec(input.slice(Math.max(0, cursor - 300), cursor))?.[0] ?? "";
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
    ...(/^@|\//.test(token) && !token.includes("://") ? await paths(token, sources) : []),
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

async function paths(token: string, sources: CompletionSources): Promise<Completion[]> {
  const [, sigil = "", folder = "", start = ""] = /^(@?)(.*\/)?([^/]*)$/.exec(token) ?? [];
  // A slash at the very start is a command of Claude Code's.
  if (folder === "/" && sigil === "") return [];
  const names = (await sources.list(folder)).filter(
    (name) => name.startsWith(start) && (start !== "" || !name.startsWith(".")),
  );
  return names.sort().map((name) => ({ text: sigil + folder + name, kind: "path" }));
}

/** The names in source code that no one would take for ordinary words. */
export function symbolsIn(sources: readonly string[]): string[] {
  const names = sources.flatMap((source) => source.match(/(?<![\w$])[A-Za-z_$][\w$]{3,60}(?![\w$])/g) ?? []);
  return [...new Set(names)].filter(
    (name) => /[a-z][A-Z]|[A-Za-z]_[A-Za-z]/.test(name) && !/\d.*\d.*\d/.test(name),
  );
}
