// Builds an earlier release from this repository's history, with the packages of its own lock file.
import { execFileSync, execSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { ROOT } from "../../scripts/paths";

export const RELEASE_0_1_0 = "6a51d6909e5e2a9b128ed63e762a59e608ac6cfa";

/** Gives the path of that release's command. The build is kept for later runs. */
export function ensureOldRelease(commit: string): string {
  const tools = join(tmpdir(), `copydesk-tools-${userInfo().uid}`);
  const dist = join(tools, `copydesk-${commit}`);
  if (!existsSync(dist)) {
    mkdirSync(tools, { recursive: true });
    const source = mkdtempSync(join(tools, "source-"));
    try {
      build(commit, source);
      renameSync(join(source, "dist"), dist);
    } finally {
      rmSync(source, { recursive: true, force: true });
    }
  }
  return join(dist, "copydesk.js");
}

function build(commit: string, source: string): void {
  execFileSync("git", ["archive", "--output", join(source, "source.tar"), commit], { cwd: ROOT });
  execFileSync("tar", ["-xf", "source.tar"], { cwd: source });
  const options = { cwd: source, env: npmEnvironment(), stdio: "pipe" } as const;
  execSync("npm ci --ignore-scripts --no-audit --no-fund", options);
  execSync("npm run build", options);
}

/** This machine's registry and cache, without what the npm that started the tests says about this package. */
function npmEnvironment(): NodeJS.ProcessEnv {
  const isOfThisPackage = /^(npm_(package|lifecycle|config_local_prefix)|NODE_ENV)/;
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !isOfThisPackage.test(name)));
}
