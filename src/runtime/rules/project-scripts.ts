import { readFile, stat } from "node:fs/promises";
import { relative, resolve } from "node:path";
import { type Privileged, runsSomething } from "../../config/trust";
import { invocationsIn } from "../../engine/shell/invocations";
import { sha256 } from "../files";
import { userPath } from "../processes/user-programs";
import { isInside } from "../protocol/places";

const SCRIPT_NAME = /\.(?:sh|bash|zsh|fish|[cm]?[jt]s|py|rb|pl|php|lua|awk|sed|jq|ps1|bat|cmd)$/i;

/**
 * A hash of each of the project's scripts that a command or a module's path names. Other files that a
 * command names, such as a log that it appends to, are left out, or each run would end the trust.
 */
export async function scriptHashes(
  root: string,
  { runs = {}, isExtended }: Privileged,
): Promise<[path: string, hash: string][]> {
  if (!runs.command && !runs.path) return [];
  const line = (runs.command ?? "").replace(/\$\{?(?:CLAUDE_PROJECT_DIR|PWD)\b\}?/g, ".");
  const named = invocationsIn(line).flatMap(({ words }) =>
    words.map((word, i) => ({
      path: resolve(root, word.replace(/^--?[\w-]+=/, "")),
      isRun: i === 0 || /^(?:\.|source|\w*sh|node|python3?)$/.test(words[i - 1] ?? ""),
    })),
  );
  const module = runs.path && userPath(root, runs.path);
  if (module) named.push({ path: module, isRun: true });
  const hashes = named.map(async ({ path, isRun }): Promise<[string, string][]> => {
    const isCovered = isInside(root, path) || (isExtended === true && path === module);
    const file = isCovered ? await stat(path).catch(() => undefined) : undefined;
    if (!file?.isFile() || !(isRun || SCRIPT_NAME.test(path) || file.mode & 0o111)) return [];
    return [[relative(root, path), sha256(await readFile(path).catch(() => ""))]];
  });
  return (await Promise.all(hashes)).flat();
}

/** The hash of every script that the parts name, by its path from the root. */
export async function scriptsIn(root: string, parts: readonly Privileged[]): Promise<Record<string, string>> {
  const running = parts.filter(runsSomething);
  return Object.fromEntries((await Promise.all(running.map((part) => scriptHashes(root, part)))).flat());
}
