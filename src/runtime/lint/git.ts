import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { InputError } from "../../engine/limits";
import { oneLine, quote } from "../../engine/text/quote";
import { errorCode } from "../files";

const MOST_OUTPUT_BYTES = 256 * 1024 * 1024;
const REGULAR_FILE = /^100/;
const NO_BLOB = /^0+$/;

/** A file that was added or changed. */
export interface ChangedFile {
  /** Absolute. */
  readonly path: string;
  /** The blob that it had. Absent for a new file. */
  readonly before?: string;
  /** Its blob in the index, if that is to be read in place of the file. */
  readonly staged?: string;
}

/** A commit's short hash and message. */
export interface Commit {
  readonly hash: string;
  readonly message: string;
}

/** The files that differ from where the branch left `base`, with those that are not committed or tracked yet. */
export function filesChangedSince(base: string): ChangedFile[] {
  const root = repositoryRoot();
  const fork = forkPoint(base);
  const untracked = fields(git(["-C", root, "ls-files", "-z", "--others", "--exclude-standard"]));
  const changed = changedFiles(root, [fork]).map(({ path, before }) => ({ path, before }));
  // A repository inside this one is listed as a folder.
  return [
    ...changed,
    ...untracked.filter((name) => !name.endsWith("/")).map((name) => ({ path: join(root, name) })),
  ];
}

export function stagedFiles(): ChangedFile[] {
  return changedFiles(repositoryRoot(), ["--cached"]);
}

export function readBlob(hash: string): Buffer {
  return git(["cat-file", "blob", hash]);
}

/** Oldest first. */
export function commitsIn(range: string): Commit[] {
  const options = ["-z", "--reverse", "--no-show-signature", "--encoding=UTF-8", "--format=%h %B"];
  return fields(git(["log", ...options, "--end-of-options", range, "--"])).map((entry) => ({
    hash: entry.slice(0, entry.indexOf(" ")),
    message: entry.slice(entry.indexOf(" ") + 1),
  }));
}

/** What starts a comment in a commit message. */
export function commentStart(): string {
  const set = ["core.commentString", "core.commentChar"]
    .map((key) => git(["config", "--default", "", key]).toString().trim())
    .find(Boolean);
  return set && set !== "auto" ? set : "#";
}

/** With symbolic links as the current folder has them, so that paths below it compare equal. */
function repositoryRoot(): string {
  return join(process.cwd(), git(["rev-parse", "--show-cdup"]).toString().trim());
}

function forkPoint(base: string): string {
  try {
    return git(["merge-base", "--end-of-options", base, "HEAD"]).toString().trim();
  } catch {
    throw new InputError(
      `git finds no commit that ${quote(base)} and HEAD share. Check the name. In CI, fetch the whole history, as with "fetch-depth: 0".`,
    );
  }
}

function changedFiles(root: string, against: readonly string[]): ChangedFile[] {
  const options = ["-z", "--raw", "--no-abbrev", "--no-relative", "--find-renames", "--diff-filter=ACMRT"];
  const list = fields(git(["diff", ...options, ...against, "--"]));
  const files: ChangedFile[] = [];
  // Each is ":MODE MODE BLOB BLOB STATUS" and a path, or two for a file that was renamed or copied.
  for (let i = 0; i < list.length; i++) {
    const [, mode = "", before = "", staged, status = ""] = list[i]?.split(" ") ?? [];
    const path = join(root, list[(i += /^[RC]/.test(status) ? 2 : 1)] ?? "");
    const isNew = NO_BLOB.test(before) || status === "T";
    if (REGULAR_FILE.test(mode)) files.push({ path, before: isNew ? undefined : before, staged });
  }
  return files;
}

function fields(output: Buffer): string[] {
  return output.toString().split("\0").filter(Boolean);
}

function git(args: readonly string[]): Buffer {
  try {
    return execFileSync("git", args, { stdio: "pipe", maxBuffer: MOST_OUTPUT_BYTES, windowsHide: true });
  } catch (error) {
    if (errorCode(error) === "ENOENT") throw new InputError("This needs git, which is not on the PATH.");
    if (errorCode(error) === "ENOBUFS") throw new InputError("git printed more than the limit of 256 MB.");
    const [said = ""] = String((error as { stderr?: Buffer }).stderr).split("\n", 1);
    throw new InputError(`git failed: ${oneLine(said.replace(/^(?:fatal|error): /, ""))}`);
  }
}
