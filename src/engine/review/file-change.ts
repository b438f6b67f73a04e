import { join } from "pathe";
import { commentsAsMarkdown } from "../document/comments";
import { isCode, languageOf } from "../document/source-files";
import type { FileChange } from "../events/tool";
import { isListed, matchesPathGlob } from "../path-globs";
import type { Rule } from "../rule";
import { byPosition, type Range, slice } from "../text/range";
import { decide, type Finding, type Verdict } from "./verdict";

const DOCUMENTS = "*.{md,mdx,markdown,txt,text,rst,adoc}";

/** A file's text as some of the rules read it. */
export interface FileView {
  readonly text: string;
  readonly rules: readonly Rule[];
  readonly isComments?: boolean;
}

export const isDocument = (path: string): boolean => matchesPathGlob(DOCUMENTS, path);

export function frontMatterEnd(text: string): number {
  return /^---\r?\n[^]*?\n---\r?\n/.exec(text)?.[0].length ?? 0;
}

/** A file, or its cell, as it would be after a change. */
export function applyChange({ content, cell, edits = [] }: FileChange, before: string): string {
  let text = cell?.source ?? content ?? before;
  for (const { everywhere, ...given } of edits) {
    // A patch has no carriage returns, and applies to a file that does.
    const needsCrlf = text.includes("\r\n") && !text.includes(given.find);
    const [find = "", replace = ""] = [given.find, given.replace].map((part) =>
      needsCrlf ? part.replace(/\r?\n/g, "\r\n") : part,
    );
    // An agent may be more lenient about quotes, so new text with no place is reviewed anyway.
    if (find === "" || !text.includes(find)) text = `${text}\n\n${replace}`;
    else text = everywhere ? text.replaceAll(find, () => replace) : text.replace(find, () => replace);
  }
  return text;
}

export function writtenTexts({ cell, content = cell?.source, edits = [] }: FileChange): string[] {
  return content === undefined ? edits.map(({ replace }) => replace) : [content];
}

/** The path is from the nearest project's root, with forward slashes. */
export function coversPath({ paths = [], readsComments, outer }: Rule, fromNearest: string): boolean {
  const path = outer?.paths ? join(outer.paths.pathToNearest, fromNearest) : fromNearest;
  const byDefault = (): boolean =>
    readsComments === "always" ? languageOf(path) !== undefined : matchesPathGlob(DOCUMENTS, path);
  return isListed(paths, (glob) => matchesPathGlob(glob, path), byDefault);
}

/** The whole text, and in a source file its comments, at the same offsets, for the rules on prose. */
export async function viewsOf(
  text: string,
  path: string,
  rules: readonly Rule[],
): Promise<[whole: FileView] | [whole: FileView, comments: FileView]> {
  const onComments = rules.filter(
    ({ readsComments }) => readsComments === "always" || (readsComments && isCode(path)),
  );
  const whole = { text, rules: rules.filter((rule) => !onComments.includes(rule)) };
  if (onComments.length === 0) return [whole];
  return [whole, { text: await commentsAsMarkdown(text, path), rules: onComments, isComments: true }];
}

/** Reviews each view of a file's text with `run`. */
export async function reviewFile(
  text: string,
  path: string,
  rules: readonly Rule[],
  run: (text: string, rules: readonly Rule[]) => Promise<Verdict>,
): Promise<Verdict> {
  const [whole, comments] = await viewsOf(text, path, rules);
  if (!comments) return run(text, rules);
  const ofComments = await run(comments.text, comments.rules);
  const ofWhole = await run(text, whole.rules);
  const findings = [...ofWhole.findings, ...ofComments.findings].sort(byPosition);
  return decide({ ...ofWhole, findings, pendingCall: ofWhole.pendingCall ?? ofComments.pendingCall });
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
  const frontMatter = frontMatterEnd(after.original);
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
