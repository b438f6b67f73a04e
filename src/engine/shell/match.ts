import { type Invocation, subcommandStarts } from "./invocations";

export const listOf = (value: string | readonly string[] | undefined): readonly string[] =>
  [value ?? []].flat();

/** `*` matches any text, slashes included. `\*` matches a star. */
export function matchesGlob(glob: string, text: string): boolean {
  const [first = "", ...rest] = glob.split(/(?<!\\)\*/).map((part) => part.replaceAll("\\*", "*"));
  const last = rest.pop();
  if (last === undefined || !text.startsWith(first)) return last === undefined && text === first;
  let at = first.length;
  for (const part of rest) {
    const found = text.indexOf(part, at);
    if (found === -1) return false;
    at = found + part.length;
  }
  return text.slice(at).endsWith(last);
}

/** Whether an invocation is of a program and subcommand, with any of the given arguments. */
export function isRunOf({ words }: Invocation, runs: string, withAny: readonly string[]): boolean {
  const [program = "", ...subcommand] = runs.trim().split(/\s+/);
  const [name = ""] = words;
  // `git` is also /usr/bin/git. A relative path is the project's own program, and matches only as written.
  if (
    !matchesGlob(program, name) &&
    !(name.startsWith("/") && matchesGlob(program, name.split("/").at(-1) ?? ""))
  )
    return false;
  const starts = subcommand.length === 0 ? [1] : subcommandStarts(words);
  return starts.some((start) => {
    if (!subcommand.every((word, i) => matchesGlob(word, words[start + i] ?? ""))) return false;
    const args = argumentsOf(words.slice(start + subcommand.length));
    return withAny.length === 0 || withAny.some((glob) => args.some((arg) => matchesGlob(glob, arg)));
  });
}

/** Each argument, with `-fu` also as `-f` and `-u`, and `--name=value` also as `--name`. After `--`, nothing is a flag. */
function argumentsOf(words: readonly string[]): string[] {
  const end = words.includes("--") ? words.indexOf("--") : words.length;
  const spelledOut = words.slice(0, end).flatMap((word) => {
    if (/^-[A-Za-z]{2,}$/.test(word)) return [word, ...Array.from(word.slice(1), (letter) => `-${letter}`)];
    return word.startsWith("--") ? [word, word.replace(/=.*/s, "")] : [word];
  });
  return [...spelledOut, ...words.slice(end).filter((word) => word === "--" || !word.startsWith("-"))];
}
