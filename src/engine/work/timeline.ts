import { relative } from "pathe";
import { isCode } from "../document/source-files";
import type { CommandStep, ProgramRun, SessionRecord, SessionStep } from "../session/record";
import type { FileWrite } from "../shell/file-writes";
import { isWithin, type Places } from "../shell/paths";
import type { WorkKind } from "./kinds";

/** A session's steps, with each command split into its programs and their writes, in order. */
export type Action = { readonly step: SessionStep } & (
  | { readonly type: "change"; readonly path: string; readonly how: FileWrite["how"] }
  | { readonly type: "run"; readonly run: ProgramRun; readonly step: CommandStep }
  | { readonly type: "other" }
);
export type Change = Extract<Action, { type: "change" }>;

export function timelineOf({ steps }: SessionRecord): Action[] {
  return steps.flatMap((step): Action[] => {
    if (step.kind === "change" && !step.failed)
      return [{ type: "change", step, path: step.path, how: step.isWhole ? "replace" : "edit" }];
    if (step.kind !== "command") return [{ type: "other", step }];
    return step.runs.flatMap((run): Action[] => [
      // The shell opens a redirect's file before the program starts.
      ...(run.writes ?? []).map((write): Action => ({ type: "change", step, ...write })),
      { type: "run", step, run },
    ]);
  });
}

/** Docs, CI settings, notes, logs and build output. No test depends on them. */
const NOT_SOURCE =
  /(?<!requirements[\w-]*|CMakeLists)\.(?:md|mdx|markdown|rst|adoc|txt|log|out|tmp|bak|orig|png|jpe?g|gif|pdf|pen)$|(?:^|\/)(?:LICENSE|NOTICE|AUTHORS|CODEOWNERS|CHANGELOG|README|\.gitignore|\.gitattributes|\.gitlab-ci\.yml|\.editorconfig)$|(?:^|\/)(?:\.(?:git|github|circleci|vscode|idea|claude|planning|changeset|cache)|node_modules|__pycache__|coverage)\/|^(?:docs?|dist|build|target|out|tmp)\//i;

function isSource(path: string, { projects: [root], temp }: Places): boolean {
  if (root !== undefined && isWithin(root, path)) return !NOT_SOURCE.test(relative(root, path));
  return (
    !NOT_SOURCE.test(path) && !isWithin(temp, path) && !/^(?:\/private)?\/(?:tmp|var\/folders)\//.test(path)
  );
}

/** A command also writes reports and data, so only code and edits in place count. */
export function isSourceWrite({ path, how }: FileWrite, places: Places): boolean {
  return isSource(path, places) && (how === "edit" || isCode(path));
}

/** An agent reads a file before it replaces it, so one that it wrote unread is new. */
export function wasCreated(path: string, timeline: readonly Action[]): boolean {
  const first = timeline.find(
    (action) =>
      (action.type === "change" && action.path === path) ||
      (action.step.kind === "read" && action.step.path === path) ||
      (action.type === "run" && action.run.reads?.includes(path)),
  );
  return first?.type === "change" && first.how === "replace";
}

/** The last change that could alter the result of a test, a build or a linter. */
export function lastSourceChange(timeline: readonly Action[], places: Places): Change | undefined {
  return timeline.findLast((action): action is Change => {
    if (action.type !== "change" || !isSource(action.path, places)) return false;
    if (action.step.kind === "change") return true;
    // Clearing away a scratch file changes nothing.
    return isSourceWrite(action, places) && !(action.how === "delete" && wasCreated(action.path, timeline));
  });
}

/** How a run ended: by its exit code where the line shows that, and else by the summary that it printed. */
export function outcomeOf(
  { exit }: ProgramRun,
  { summary }: CommandStep,
  kinds: readonly WorkKind[],
): "passed" | "failed" | "unknown" {
  if (exit === "ok") return kinds.includes("tests") && summary?.endsInFailure ? "failed" : "passed";
  if (exit === "failed") return "failed";
  const printed = kinds.map((kind) => summary?.outcomes[kind]);
  return printed.includes("failed") ? "failed" : printed.includes("passed") ? "passed" : "unknown";
}
