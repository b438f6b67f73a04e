import { relative, resolve } from "node:path";
import { placed } from "../../config/layers";
import type { ProjectVersion } from "../../config/project-layers";
import { parseRuleFile, type RuleFile } from "../../config/rule-file";
import { nameOfPart, type Privileged, privilegedParts } from "../../config/trust";
import { oneLine } from "../../engine/text/quote";
import { sha256 } from "../files";
import type { Project } from "../protocol/rule-search";
import type { Expansion } from "./extended-files";
import { scriptHashes, scriptsIn } from "./project-scripts";
import { type TrustRecord, writeRecord } from "./trust-records";

/** A project's rule files, with all that they extend, and its records of trust. */
export interface ReadProject extends Project, Expansion {
  /** Its own, and then those of its main checkout: a worktree is trusted for exactly what that is. */
  readonly records: readonly TrustRecord[];
}

/** A project, and how much of it the user has trusted. */
export interface ProjectTrust extends ReadProject, Pick<ProjectVersion, "parts"> {
  readonly isTrusted: boolean;
  /** The record that covers it, or else the latest. */
  readonly record?: TrustRecord;
  /** The files of that record. */
  readonly trusted: ProjectVersion;
  /** The parts of the trusted version that do not apply, such as those whose scripts have changed. */
  readonly stopped: readonly Privileged[];
  /** The hashes that the scripts of both versions have now. */
  readonly scripts: Readonly<Record<string, string>>;
  /** A part for each file outside the repository that it names, and may not read yet. */
  readonly unread: readonly Privileged[];
}

/** `own` are the user's files, and `outer` those of the projects above. */
export async function trustOf(
  project: ReadProject,
  own: readonly RuleFile[],
  outer: readonly RuleFile[],
): Promise<ProjectTrust> {
  const { root, layers, records, outside } = project;
  const parts = privilegedParts(own, layers, outer);
  const unread = outside
    .filter((path) => !records.some((record) => record.outside.includes(path)))
    .map(readingPart);
  const isCovering = await Promise.all(records.map((record) => covers(record, project, own, parts)));
  const covering = records[isCovering.indexOf(true)];
  const record = covering ?? records.find(({ version }) => version > 1);
  // While a package is being installed again, its trusted rules stay in force.
  const lacksFile =
    project.isIncomplete &&
    record?.files.some(({ path }) => !layers.some((layer) => layer.path === resolve(root, path)));
  const isTrusted = (covering !== undefined || parts.length === 0) && unread.length === 0 && !lacksFile;

  const then = record?.version === 1 ? layers : layersOf(record, project);
  const trusted = { layers: then, parts: isTrusted ? [] : privilegedParts(own, then, outer) };
  const stopped = record ? await stoppedParts(root, trusted.parts, record) : [];
  const scripts = await scriptsIn(root, [...parts, ...trusted.parts]);
  return { ...project, parts, unread, isTrusted, record, trusted, stopped, scripts };
}

/** An entry can come to need trust while its file stays the same, as when the user adds a rule of its name. */
async function stoppedParts(
  root: string,
  parts: readonly Privileged[],
  record: TrustRecord,
): Promise<Privileged[]> {
  const shown = record.parts && new Set(record.parts);
  const hashes = await Promise.all(parts.map((part) => scriptHashes(root, part)));
  const hasChangedScript = (i: number): boolean =>
    hashes[i]?.some(([path, hash]) => record.scripts[path] !== hash) ?? false;
  return parts.filter((part, i) => hasChangedScript(i) || shown?.has(nameOfPart(part)) === false);
}

function readingPart(path: string): Privileged {
  return { label: `reading ${oneLine(path)}, which is outside the repository`, value: { path } };
}

async function covers(
  { version, hash }: TrustRecord,
  { root, layers }: ReadProject,
  own: readonly RuleFile[],
  parts: readonly Privileged[],
): Promise<boolean> {
  if (version > 2) return hash === (await hashOf(root, parts));
  // The older formats knew neither `extends` nor `root`, nor any project but the nearest.
  if (layers.some(({ references, isRoot }) => references.length > 0 || isRoot)) return false;
  const covered = privilegedParts(own, layers).filter((part) => version > 1 || !part.wasHarmlessInVersion1);
  return hash === (await hashOf(root, covered));
}

function layersOf(record: TrustRecord | undefined, { root, layers }: ReadProject): RuleFile[] {
  const files = record?.files ?? [];
  const isUnchanged =
    files.length === layers.length &&
    files.every(({ path, text }, i) => layers[i]?.path === resolve(root, path) && text === layers[i].text);
  if (isUnchanged) return [...layers];
  return files.map(({ path, text, extendedAs, buildsOn = [] }) =>
    placed(parseRuleFile(resolve(root, path), text, "project"), {
      folder: root,
      extendedAs,
      buildsOn: buildsOn.map((each) => resolve(root, each)),
    }),
  );
}

/** Comments, layout, packs and plain gates are not hashed, so editing them asks for no new trust. */
async function hashOf(root: string, privileged: readonly Privileged[]): Promise<string> {
  const parts = privileged.map(async (each) => [each.value, await scriptHashes(root, each)]);
  return sha256(JSON.stringify(await Promise.all(parts)));
}

/** Trusts each of the projects as it was read. */
export async function recordTrust(configDir: string, projects: readonly ProjectTrust[]): Promise<void> {
  for (const { root, layers, parts, outside } of projects) {
    const files = layers.flatMap(({ path, text, extendedAs, buildsOn }) =>
      text === undefined
        ? []
        : {
            path: relative(root, path),
            text,
            extendedAs,
            buildsOn: buildsOn?.map((each) => relative(root, each)),
          },
    );
    const scripts = await scriptsIn(root, parts);
    await writeRecord(configDir, root, {
      hash: await hashOf(root, parts),
      parts: parts.map(nameOfPart),
      files,
      scripts,
      outside,
    });
  }
}
