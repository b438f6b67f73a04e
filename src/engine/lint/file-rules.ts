import { isCode, languageOf } from "../document/source-files";
import { coversPath, isDocument } from "../review/file-change";
import type { Rule } from "../rule";

// Which rules `check --strict` holds a file to. Paths are from the project's root.

/** They judge a reply as a turn of a conversation, and would misjudge a document. */
const CHECKS_OF_REPLIES: readonly unknown[] = [
  "light-format",
  "pleasantries",
  "relative-time",
  "speculation",
];

export const findsSecrets = ({ keys }: Rule): boolean => keys.check === "secrets";

/** For a file that the user named: the rules on replies, and those on files that cover it. */
export function appliesToNamedFile(rule: Rule, path: string | undefined): boolean {
  return rule.on.includes("response") || (rule.on.includes("file") && (!path || coversPath(rule, path)));
}

/** For a file that was found in a folder or a diff, or is to be fixed. The rules on replies then read only prose. */
export function appliesToAnyFile(rule: Rule, path: string): boolean {
  // A judge would cost a model call for each file.
  if (rule.kind === "judge") return false;
  if (rule.on.includes("file") && coversPath(rule, path)) return true;
  if (!rule.on.includes("response") || !isWithinPaths(rule, path)) return false;
  if (findsSecrets(rule)) return true;
  if (rule.isForLastMessage || rule.when || CHECKS_OF_REPLIES.includes(rule.keys.check)) return false;
  return rule.needs.length === 0 && (isDocument(path) || readsCommentsOf(rule, path));
}

function readsCommentsOf({ readsComments }: Rule, path: string): boolean {
  return readsComments === "always"
    ? languageOf(path) !== undefined
    : readsComments !== undefined && isCode(path);
}

/** With no glob but those that exclude, every other file is within. */
function isWithinPaths(rule: Rule, path: string): boolean {
  const { paths } = rule;
  if (!paths) return true;
  const includesAny = paths.some((glob) => !glob.startsWith("!"));
  return coversPath({ ...rule, paths: includesAny ? paths : ["*", ...paths] }, path);
}
