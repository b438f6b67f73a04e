import { relative, resolve } from "pathe";
import { type Config, rulesOn } from "../config";
import type { FileChange } from "../events/tool";
import type { Rule } from "../rule";
import { fileWritesOf } from "../shell/file-writes";
import type { Invocation } from "../shell/invocation";
import type { Places } from "../shell/paths";
import type { ReviewContext } from "./context";
import { applyChange, coversPath, onlyNew, reviewFile, writtenTexts } from "./file-change";
import { cellBefore } from "./notebook";
import { reviewOn } from "./review";
import type { Verdict } from "./verdict";

// The texts that a tool call writes into files. Live calls and replayed ones both go through this.

type Change = FileChange & { readonly appends?: boolean };

interface ChangeContext extends ReviewContext {
  readonly config: Pick<Config, "rules">;
  /** The folder from which `paths` are read. */
  readonly root: string;
  readonly places: Places;
  readonly readFile: NonNullable<ReviewContext["readFile"]>;
}

/** The writes of a command whose text is in its line, as with a heredoc. */
export function changesOfCommand(invocations: readonly Invocation[], places: Places): Change[] {
  return invocations
    .flatMap((invocation) => fileWritesOf(invocation, places))
    .flatMap(({ path, how, content }) =>
      content === undefined ? [] : { path, content, appends: how === "append" },
    );
}

/** The verdicts on what a change adds to a file. Findings that the file already had are left out. */
export async function reviewFileChange(change: Change, context: ChangeContext): Promise<Verdict[]> {
  // With no project file, `root` follows the shell into a folder. The session's own does not.
  const [root = context.root] = context.places.projects;
  const path = relative(root, resolve(context.places.cwd, change.path));
  const onFiles = rulesOn(context.config, "file");
  if (onFiles.length === 0 || (!change.cell && !onFiles.some((rule) => coversPath(rule, path)))) return [];
  const file = (await context.readFile(change.path)) ?? "";
  const cell = change.cell && cellBefore(change.cell, file);
  // A notebook's prose counts as a Markdown file of the same name.
  const names = cell?.isProse ? [path, path.replace(/\.\w+$/, ".md")] : [path];
  const rules = onFiles.filter((rule) => names.some((name) => coversPath(rule, name)));
  const judges = rules.filter(({ kind }) => kind === "judge");
  const others = rules.filter(({ kind }) => kind !== "judge");
  const run = (text: string, some: readonly Rule[]): Promise<Verdict> =>
    reviewOn("file", text, some, context);

  const before = cell?.source ?? file;
  const after = (change.appends ? before : "") + applyChange(change, before);
  const ofFile = onlyNew(
    await reviewFile(before, path, others, run),
    await reviewFile(after, path, others, run),
  );
  // A judge gives one verdict on a whole text, so it gets only the text that is written.
  return [ofFile, await reviewFile(writtenTexts(change).join("\n\n"), path, judges, run)];
}
