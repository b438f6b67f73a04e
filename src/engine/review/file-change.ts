import picomatch from "picomatch/posix";
import type { FileChange } from "../events/tool";
import type { Rule } from "../rule";
import { type Range, slice } from "../text/range";
import { decide, type Finding, type Verdict } from "./verdict";

const DEFAULT_PATHS = ["*.{md,mdx,markdown,txt,text,rst,adoc}"];

/** A file, or its cell, as it would be after a change. */
export function applyChange({ content, cell, edits = [] }: FileChange, before: string): string {
  let text = cell?.source ?? content ?? before;
  for (const { find, replace, everywhere } of edits) {
    // An agent may be more lenient about quotes and line ends, so new text with no place is reviewed anyway.
    if (find === "" || !text.includes(find)) text = `${text}\n\n${replace}`;
    else text = everywhere ? text.replaceAll(find, () => replace) : text.replace(find, () => replace);
  }
  return text;
}

export function writtenTexts({ cell, content = cell?.source, edits = [] }: FileChange): string[] {
  return content === undefined ? edits.map(({ replace }) => replace) : [content];
}

/** `path` is from the project's root, with forward slashes. A glob without a slash matches in any folder. */
export function coversPath({ paths = DEFAULT_PATHS }: Rule, path: string): boolean {
  const matches = (glob: string): boolean =>
    picomatch(glob, { dot: true, nocase: true })(glob.includes("/") ? path : (path.split("/").at(-1) ?? ""));
  const excluded = paths.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1));
  const included = paths.filter((glob) => !glob.startsWith("!"));
  return (included.length > 0 ? included : DEFAULT_PATHS).some(matches) && !excluded.some(matches);
}

/** The verdict on a file as it would be, without the findings that the file already had. */
export function onlyNew(before: Verdict, after: Verdict): Verdict {
  const [oldLines, newLines] = [before, after].map(({ original }) => new Set(original.split(/\r?\n/))) as [
    Set<string>,
    Set<string>,
  ];
  const keyOf = (text: string, finding: Finding): string => `${finding.rule}\n${slice(text, finding)}`;
  // A finding on a line that was reworded is old too, if the line had it before.
  const carriedOver = new Map<string, number>();
  for (const finding of before.findings.filter((each) => !isOnLinesOf(newLines, before.original, each))) {
    const key = keyOf(before.original, finding);
    carriedOver.set(key, (carriedOver.get(key) ?? 0) + 1);
  }
  const frontMatter = /^---\r?\n[^]*?\n---\r?\n/.exec(after.original)?.[0].length ?? 0;
  const findings = after.findings.filter((finding) => {
    if (finding.isFailure) return true;
    if (isOnLinesOf(oldLines, after.original, finding) || (finding.end <= frontMatter && !finding.isGuarded))
      return false;
    const key = keyOf(after.original, finding);
    const left = carriedOver.get(key) ?? 0;
    carriedOver.set(key, left - 1);
    return left <= 0;
  });
  return decide({ ...after, findings });
}

function isOnLinesOf(lines: ReadonlySet<string>, text: string, { start, end }: Range): boolean {
  const lineEnd = text.indexOf("\n", end);
  const whole = text.slice(text.lastIndexOf("\n", start) + 1, lineEnd === -1 ? text.length : lineEnd);
  return whole
    .replace(/\r$/, "")
    .split(/\r?\n/)
    .every((line) => lines.has(line));
}
