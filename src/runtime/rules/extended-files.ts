import { dirname } from "node:path";
import { placed } from "../../config/layers";
import type { Problem } from "../../config/problem";
import { looksLikeRuleFile, type Reference } from "../../config/rule-file";
import { quote } from "../../engine/text/quote";
import { type Bounds, findTarget, notRuleFile, realPathOf, widened } from "./references";
import type { ReadRuleFile } from "./rule-file-reader";

/** For the user's files, and for each project's. */
export const EXTENDS_LIMITS = { references: 200, megabytes: 10 } as const;

/** A path that the rules depend on, with its text, or null if nothing is there. */
export type Dependency = readonly [path: string, text: string | null];

/** Rule files, each after all that it extends. */
export interface Expansion {
  readonly layers: readonly ReadRuleFile[];
  /** What was read and looked for, apart from the files that it started with. */
  readonly dependencies: readonly Dependency[];
  /** The paths outside the bounds that are named. */
  readonly outside: readonly string[];
  /** Some item of an `extends` gave no file. */
  readonly isIncomplete: boolean;
}

/** Follows `extends`. A file that is reached twice counts where it comes first. Each fault is a problem of the file that names it. */
export async function expand(
  files: readonly ReadRuleFile[],
  read: (path: string) => Promise<ReadRuleFile>,
  bounds: Bounds,
  folder?: string,
): Promise<Expansion> {
  const layers = new Map<string, ReadRuleFile>();
  const dependencies: Dependency[] = [];
  const outside = new Set<string>();
  const used = { references: 0, size: 0 };
  let isIncomplete = false;

  /** `chain` has the real paths of the files that led here, this one last. */
  async function add(
    file: ReadRuleFile,
    chain: readonly string[],
    within: Bounds,
    extendedAs?: string,
  ): Promise<ReadRuleFile> {
    const buildsOn = new Set<string>();
    const problems: Problem[] = [];
    for (const reference of file.references) {
      const excess = excessOf(used);
      const base = excess ?? (await follow(reference, chain, within));
      if (typeof base !== "string") {
        for (const path of [...(base.buildsOn ?? []), base.path]) buildsOn.add(path);
        continue;
      }
      isIncomplete = true;
      if (file.top) problems.push(file.top.problem(reference.at, base));
      if (excess) break;
    }
    const layer = placed(
      { ...file, problems: [...file.problems, ...problems] },
      { folder, extendedAs, buildsOn: [...buildsOn] },
    );
    layers.set(chain.at(-1) ?? file.path, layer);
    return layer;
  }

  /** The layer that a reference leads to, or why there is none. */
  async function follow(
    { name }: Reference,
    chain: readonly string[],
    within: Bounds,
  ): Promise<ReadRuleFile | string> {
    used.references++;
    const target = findTarget(name, chain.at(-1) ?? "", within);
    if (target.outside) outside.add(target.outside);
    const found =
      target.file === undefined ? undefined : (layers.get(target.file) ?? (await read(target.file)));
    const isUsable = found !== undefined && isExtendable(found);
    for (const path of target.tried)
      dependencies.push([path, isUsable && path === target.tried.at(-1) ? (found.text ?? null) : null]);

    if (target.fault !== undefined) return target.fault;
    if (!isUsable) return notRuleFile(name);
    if (layers.has(target.file)) return found;
    if (chain.includes(target.file))
      return `Cannot extend ${quote(name)}: it leads back to this file, which makes a cycle. Remove it.`;
    used.size += found.text?.length ?? 0;
    return add(found, [...chain, target.file], widened(within, dirname(target.file)), name);
  }

  for (const file of files) {
    // A path starts beside the file itself, and not beside a link to it.
    const real = realPathOf(file.path);
    if (!layers.has(real)) await add(file, [real], bounds);
  }
  return { layers: [...layers.values()], dependencies, outside: [...outside], isIncomplete };
}

function excessOf({ references, size }: { references: number; size: number }): string | undefined {
  const { references: most, megabytes } = EXTENDS_LIMITS;
  const limit =
    references >= most ? `${most} files` : size > megabytes * 2 ** 20 ? `${megabytes} MB` : undefined;
  return (
    limit &&
    `This and the later items of "extends" are left out, because the limit of ${limit} in all has been reached.`
  );
}

/** A message on a file of another kind could quote it. One on a file that could not be read quotes nothing. */
function isExtendable(file: ReadRuleFile): boolean {
  return file.fallback !== undefined || looksLikeRuleFile(file);
}
