import { existsSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { fdir } from "fdir";
import { oneLine } from "../../engine/text/quote";
import { comparable, LOCAL_RULE_FILE, RULE_FILE } from "../protocol/places";

const SEARCH = { ms: 2000, depth: 8 };
const MOST_NAMED = 20;
const UNSEARCHED = /^(?:node_modules|venv|__pycache__|\.(?!claude$).*)$/;

/** The folders below a session's own whose rule files do not apply to it. */
export interface ProjectsBelow {
  /** From the folder that was searched, with forward slashes. */
  readonly folders: readonly string[];
  /** False if the search ran out of time. */
  readonly isComplete: boolean;
}

/** It leaves out installed packages, hidden folders, and other repositories and worktrees. */
export async function projectsBelow(folder: string, configDir: string): Promise<ProjectsBelow> {
  const signal = AbortSignal.timeout(SEARCH.ms);
  const files = await new fdir({ includeBasePath: true, maxDepth: SEARCH.depth + 1, signal })
    .exclude((name, path) => UNSEARCHED.test(name) || existsSync(join(path, ".git")))
    .filter((path) => [RULE_FILE, LOCAL_RULE_FILE].includes(basename(path)))
    .crawl(folder)
    .withPromise();
  const folders = files
    .map((file) => dirname(file))
    .filter((each) => basename(each) === ".claude" && comparable(each) !== comparable(configDir))
    .map((each) => relative(folder, dirname(each)).replaceAll("\\", "/"));
  return { folders: [...new Set(folders)].filter(Boolean).sort(), isComplete: !signal.aborted };
}

/** A sentence for the user, or undefined if there are none. */
export function describeProjectsBelow({ folders, isComplete }: ProjectsBelow): string | undefined {
  if (folders.length === 0) return undefined;
  const more = folders.length > MOST_NAMED ? `, and ${folders.length - MOST_NAMED} more` : "";
  return oneLine(
    `These folders have rule files that apply only while a session is in them: ${folders.slice(0, MOST_NAMED).join(", ")}${more}. ` +
      `Start there, or move a rule to the top folder's file.${isComplete ? "" : " The search ran out of time, so there may be more."}`,
  );
}
