import { type Stats, statSync } from "node:fs";
import { resolve } from "node:path";
import type { InputError } from "../../engine/limits";
import { isWithin } from "../../engine/shell/paths";
import { cannotRead } from "../text-input";
import { filesIn } from "./folders";
import { type ChangedFile, type Commit, commitsIn, filesChangedSince, stagedFiles } from "./git";

/** A file to check. */
export interface FileTarget extends ChangedFile {
  readonly kind: "file";
  /** The path as the user wrote it. Absent if the file was found in a folder or a diff. */
  readonly named?: string;
}

/** One text for `check --strict` to read. */
export type Target = { readonly kind: "input" } | ({ readonly kind: "commit" } & Commit) | FileTarget;

/** The options of `check` that choose the texts. */
export interface Selection {
  readonly diff?: string;
  readonly staged?: boolean;
  readonly commits?: string;
}

export function findTargets(
  paths: readonly string[],
  { diff, staged, commits }: Selection,
  onError: (error: InputError) => void,
): Target[] {
  const ofCommits = commits === undefined ? [] : commitsIn(commits);
  const messages = ofCommits.map((commit): Target => ({ kind: "commit", ...commit }));
  if (diff !== undefined || staged) {
    const changed = diff === undefined ? stagedFiles() : filesChangedSince(diff);
    return [...within(paths, changed, onError), ...messages];
  }
  if (paths.length === 0) return commits === undefined ? [{ kind: "input" }] : messages;
  const targets = paths.flatMap((path) => targetsAt(path, onError));
  // A file may be named, and lie in a folder that is named too.
  const seen = new Set<string>();
  const isFirst = (target: Target): boolean =>
    target.kind !== "file" || (!seen.has(target.path) && Boolean(seen.add(target.path)));
  return [...targets.filter(isFirst), ...messages];
}

function targetsAt(named: string, onError: (error: InputError) => void): Target[] {
  if (named === "-") return [{ kind: "input" }];
  const found = statOf(named, onError);
  if (found?.isDirectory()) return filesIn(named, onError).map((path) => ({ kind: "file", path }));
  return found ? [{ kind: "file", named, path: resolve(named) }] : [];
}

/** With no path given, the whole repository counts. */
function within(
  paths: readonly string[],
  files: readonly ChangedFile[],
  onError: (error: InputError) => void,
): Target[] {
  const wanted = paths.filter((path) => statOf(path, onError)).map((path) => resolve(path));
  return files
    .filter(({ path }) => paths.length === 0 || wanted.some((each) => isWithin(each, path)))
    .map((file) => ({ kind: "file", ...file }));
}

function statOf(path: string, onError: (error: InputError) => void): Stats | undefined {
  try {
    return statSync(path);
  } catch (error) {
    onError(cannotRead(path, error));
    return undefined;
  }
}
