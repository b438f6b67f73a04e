import picomatch from "picomatch/posix";
import * as z from "zod";
import { once } from "../once";
import type { Rule } from "../rule";
import { type Range, slice } from "../text/range";
import { decide, type Finding, type Verdict } from "./verdict";

export const FILE_TOOLS = ["Write", "Edit", "MultiEdit"];
const DEFAULT_PATHS = ["*.{md,mdx,markdown,txt,text,rst,adoc}"];

const replacement = once(() =>
  z.object({
    old_string: z.string(),
    new_string: z.string(),
    replace_all: z.boolean().optional(),
  }),
);
const fileInput = once(() =>
  z.object({
    file_path: z.string(),
    content: z.string().optional(),
    edits: z.array(replacement()).optional(),
    ...replacement().partial().shape,
  }),
);

/** A call of Write, Edit or MultiEdit. */
export interface FileChange {
  readonly path: string;
  /** The texts that the call looks for, and those that it writes. */
  readonly sought: readonly string[];
  readonly written: readonly string[];
  readonly applyTo: (before: string) => string;
}

export function fileChangeOf(tool: string, input: unknown): FileChange | undefined {
  const { data } = FILE_TOOLS.includes(tool) ? fileInput().safeParse(input) : {};
  if (!data) return undefined;
  const { file_path: path, content } = data;
  if (content !== undefined) return { path, sought: [], written: [content], applyTo: () => content };
  const edits = data.edits ?? [replacement().safeParse(input).data ?? []].flat();
  return {
    path,
    sought: edits.map(({ old_string }) => old_string),
    written: edits.map(({ new_string }) => new_string),
    applyTo: (before) =>
      edits.reduce((text, { old_string, new_string, replace_all }) => {
        // The client is more lenient about quotes and line ends, so text that is not found is judged anyway.
        if (old_string === "" || !text.includes(old_string)) return `${text}\n\n${new_string}`;
        return text[replace_all ? "replaceAll" : "replace"](old_string, () => new_string);
      }, before),
  };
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
  const [oldLines, newLines] = [before, after].map(({ draft }) => new Set(draft.split(/\r?\n/))) as [
    Set<string>,
    Set<string>,
  ];
  const keyOf = (text: string, finding: Finding): string => `${finding.rule}\n${slice(text, finding)}`;
  // A finding on a line that was reworded is old too, if the line had it before.
  const carriedOver = new Map<string, number>();
  for (const finding of before.findings.filter((each) => !isOnLinesOf(newLines, before.draft, each))) {
    const key = keyOf(before.draft, finding);
    carriedOver.set(key, (carriedOver.get(key) ?? 0) + 1);
  }
  const frontMatter = /^---\r?\n[^]*?\n---\r?\n/.exec(after.draft)?.[0].length ?? 0;
  const findings = after.findings.filter((finding) => {
    if (finding.isFailure) return true;
    if (isOnLinesOf(oldLines, after.draft, finding) || (finding.end <= frontMatter && !finding.isGuarded))
      return false;
    const key = keyOf(after.draft, finding);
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

/** Nobody edits a tool call for the model, so a fix becomes a denial that carries the correction. */
export function asCorrections(verdict: Verdict): Verdict {
  const findings = verdict.findings.map((each): Finding =>
    each.action === "fix" ? { ...each, action: "redraft" } : each,
  );
  return decide({ ...verdict, text: verdict.draft, findings });
}
