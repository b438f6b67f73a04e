import { relative } from "node:path";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { isDefinition, mergedValue } from "../../config/merge";
import { formatProblem } from "../../config/problem";
import type { RuleFile } from "../../config/rule-file";
import { nudgeSentence, ruleSentence } from "../../config/sentences";
import { describeForTrust, type Privileged } from "../../config/trust";
import type { JsonObject } from "../../engine/json";
import { InputError } from "../../engine/limits";
import { oneLine } from "../../engine/text/quote";
import { sha256 } from "../files";
import type { LoadedRules } from "./loaded-rules";
import { type ProjectTrust, recordTrust } from "./trust";
import { changedParts } from "./trust-notice";

/** Past this many changed lines, a diff takes long and nobody reads it. */
const MOST_CHANGED_LINES = 2000;

/** What the user is asked to trust in one project. Every text is safe to print. */
export interface ProjectChange {
  readonly root: string;
  /** What is new, changed or gone. `does` says what a rule or nudge does, and `runs` is the whole command, where the label shortens it. */
  readonly parts: readonly { readonly label: string; readonly does?: string; readonly runs?: string }[];
  /** The files that it extends, from its root. */
  readonly extendedFiles: readonly string[];
  /** A unified diff of its files against those that were trusted. It is empty the first time. */
  readonly diff: string;
  readonly changedScripts: readonly string[];
}

/** What waits for trust in a folder. */
export interface TrustRequest {
  /** It changes whenever what is shown does. */
  readonly hash: string;
  /** From the repository's root down. */
  readonly changes: readonly ProjectChange[];
}

/** Undefined if nothing waits. */
export function trustRequestOf(loaded: LoadedRules): TrustRequest | undefined {
  const waiting = loaded.projects.filter(({ isTrusted }) => !isTrusted);
  return waiting.length > 0 ? { hash: requestHashOf(loaded), changes: waiting.map(changeOf) } : undefined;
}

/**
 * Trusts every project that applies. With `shownHash`, it does so only if they are still what the user was shown.
 * A file outside the repository is read only from now on, so its rules may be the next thing that waits.
 */
export async function giveTrust(configDir: string, loaded: LoadedRules, shownHash?: string): Promise<void> {
  if (loaded.projects.length === 0)
    throw new InputError("There is no .claude/copydesk.json here or in a folder above.");
  const broken = loaded.files.filter(({ parses }) => !parses).flatMap(({ problems }) => problems);
  if (broken.length > 0)
    throw new InputError(`Nothing was trusted.\n${broken.map(formatProblem).join("\n")}`);
  if (shownHash !== undefined && shownHash !== requestHashOf(loaded))
    throw new InputError("Nothing was trusted, because the project changed in the meantime. Read it again.");
  await recordTrust(configDir, loaded.projects);
}

/** The hash of `trustRequestOf`, without the work of the diff. */
export function requestHashOf({ projects }: LoadedRules): string {
  return sha256(
    JSON.stringify(
      projects.map(({ root, layers, scripts, outside }) => [
        root,
        layers.map(({ text }) => text),
        scripts,
        outside,
      ]),
    ),
  );
}

/** A change as lines for a terminal. */
export function describeChange({ parts, extendedFiles, changedScripts, diff }: ProjectChange): string[] {
  return [
    ...parts.flatMap(({ label, does, runs }) => [
      does ? `  ${label}: ${does}` : `  ${label}`,
      ...(runs?.split("\n").map((line) => `    ${line}`) ?? []),
    ]),
    ...extendedFiles.map((path) => `It extends ${path}`),
    ...changedScripts.map((path) => `The script ${path} has changed.`),
    ...(diff === "" ? [] : ["", ...diff.split("\n")]),
  ];
}

function changeOf(project: ProjectTrust): ProjectChange {
  const { root, layers, trusted, record, scripts } = project;
  const isChanged = ([path, hash]: readonly [string, string]): boolean =>
    (record?.scripts[path] ?? hash) !== hash;
  return {
    root: oneLine(root),
    parts: changedParts(project).map((part) => ({ ...describeForTrust(part), does: sentenceOf(part) })),
    extendedFiles: layers.flatMap(({ path, extendedAs }) =>
      extendedAs ? oneLine(relative(root, path)) : [],
    ),
    diff: trusted.layers.length > 0 ? diffOf(root, trusted.layers, layers) : "",
    changedScripts: Object.entries(scripts)
      .filter(isChanged)
      .map(([path]) => oneLine(path)),
  };
}

function sentenceOf({ entry, value }: Privileged): string | undefined {
  const merged = entry && mergedValue((value as JsonObject[]).map((each) => ({ value: each })));
  if (!merged || !isDefinition(merged, entry.list) || merged.enabled === false) return undefined;
  return oneLine(entry.list === "rules" ? ruleSentence(merged) : nudgeSentence(merged));
}

function diffOf(root: string, before: readonly RuleFile[], after: readonly RuleFile[]): string {
  // A new version of a package may lie in another folder, and is compared with the old one all the same.
  const predecessorOf = ({ path, extendedAs }: RuleFile): RuleFile | undefined =>
    before.find((old) => old.path === path) ??
    before.find(
      (old) =>
        extendedAs !== undefined &&
        old.extendedAs === extendedAs &&
        !after.some((file) => file.path === old.path),
    );
  const pairs = after.map((file) => [predecessorOf(file), file] as const);
  const gone = before.filter((old) => !pairs.some(([paired]) => paired === old));
  return [...pairs, ...gone.map((old) => [old, undefined] as const)]
    .flatMap(([old, now]) => patchOf(root, old, now))
    .join("\n");
}

function patchOf(root: string, old: RuleFile | undefined, now: RuleFile | undefined): string[] {
  const nameOf = (file: RuleFile | undefined): string =>
    file ? relative(root, file.path).replaceAll("\\", "/") : "/dev/null";
  const textOf = (file: RuleFile | undefined): string =>
    file?.text?.replaceAll("\r\n", "\n").replace(/\n?$/, "\n") ?? "";
  if (textOf(old) === textOf(now)) return [];
  const options = { maxEditLength: MOST_CHANGED_LINES, headerOptions: FILE_HEADERS_ONLY };
  const patch = createTwoFilesPatch(
    nameOf(old),
    nameOf(now),
    textOf(old),
    textOf(now),
    undefined,
    undefined,
    options,
  );
  const lines = patch?.trimEnd().split("\n") ?? [
    `More than ${MOST_CHANGED_LINES} lines of ${nameOf(now ?? old)} have changed. Read the file itself.`,
  ];
  // Spaces are kept for the layout. All else that could steer a terminal is replaced.
  return lines.map((line) => line.replace(/[^ \t]+/g, oneLine));
}
