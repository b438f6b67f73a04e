import { statementsIn } from "./statements";

const IMPORT = /(?<=^|\s)@((?:[^\s\\]|\\ )+)/g;
/** Other files, such as package.json, are imported for their facts. */
const PROSE_FILE = /(?:\.(?:md|mdc|markdown|txt)|(?:^|\/)\.?[\w-]+)$/i;

/** The paths that a file imports with `@path`, as written. One in code is no import. */
export function importsIn(text: string): string[] {
  if (!text.includes("@")) return [];
  return statementsIn(text)
    .flatMap((statement) => [...statement.text.replace(/`[^`]*`/g, "").matchAll(IMPORT)])
    .map(([, path = ""]) => path.replaceAll("\\ ", " ").replace(/(?:#.*|[.,;:!?)]+)$/, ""))
    .filter((path) => PROSE_FILE.test(path));
}
