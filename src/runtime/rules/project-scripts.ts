import { readFile, stat } from "node:fs/promises";
import { relative, resolve } from "node:path";
import type { Privileged } from "../../config/trust";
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
  { runs = {} }: Privileged,
): Promise<[path: string, hash: string][]> {
  const line = (runs.command ?? "").replace(/\$\{?(?:CLAUDE_PROJECT_DIR|PWD)\b\}?/g, ".");
  const named = invocationsIn(line).flatMap(({ words }) =>
    words.map((word, i) => ({
      path: resolve(root, word.replace(/^--?[\w-]+=/, "")),
      isRun: i === 0 || /^(?:\.|source|\w*sh|node|python3?)$/.test(words[i - 1] ?? ""),
    })),
  );
  if (runs.path) named.push({ path: userPath(root, runs.path), isRun: true });
  const hashes = named.map(async ({ path, isRun }): Promise<[string, string][]> => {
    const file = isInside(root, path) ? await stat(path).catch(() => undefined) : undefined;
    if (!file?.isFile() || !(isRun || SCRIPT_NAME.test(path) || file.mode & 0o111)) return [];
    return [[relative(root, path), sha256(await readFile(path).catch(() => ""))]];
  });
  return (await Promise.all(hashes)).flat();
}
