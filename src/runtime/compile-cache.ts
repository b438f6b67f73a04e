import {
  closeSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { Script } from "node:vm";

const LARGE_MODULES =
  /^node:(?:child_process|crypto|fs\/promises|http|os|readline|stream\/consumers|timers\/promises|worker_threads|zlib)$/;

type Wrapper = (
  exports: unknown,
  require: (name: string) => unknown,
  module: NodeJS.Module,
  file: string,
  folder: string,
) => void;

/**
 * From here on, Copydesk's bundles start from the code that V8 compiled in an earlier run, which saves
 * much of a short process's time. The cache lies beside the bundles, so only who may change those can change it.
 * It holds what a run used, so each `purpose` has its own. Node has such a cache only from version 22.
 */
export function loadBundlesQuickly(purpose: string): void {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- Node 20 has no other way into `require`.
  const loaders = require.extensions;
  const loadPlainly = loaders[".js"];
  loaders[".js"] = (module, file): unknown => {
    if (dirname(file) !== __dirname) return loadPlainly(module, file);
    // V8 itself compares only the source's length.
    const { size, mtimeMs } = statSync(file);
    const kind = [basename(file, ".js"), purpose, process.versions.v8, process.arch].join("-");
    const path = join(__dirname, ".cache", `${kind}-${size}-${mtimeMs}`);
    const cachedData = attempt(() => readFileSync(path));
    const source = `(function(exports,require,module,__filename,__dirname){${readFileSync(file, "utf8")}\n})`;
    const script = new Script(source, { filename: file, cachedData });
    if (script.cachedDataRejected !== false)
      process.once("exit", () => attempt(() => store(path, kind, script)));
    return (script.runInThisContext() as Wrapper)(module.exports, requireLazily, module, file, __dirname);
  };
}

/** Node's larger modules load when a bundle first uses them. Most runs start no process and hash nothing. */
function requireLazily(name: string): unknown {
  const load = (): Record<PropertyKey, unknown> => module.require(name) as Record<PropertyKey, unknown>;
  return LARGE_MODULES.test(name) ? new Proxy({}, { get: (_, key) => load()[key] }) : load();
}

function store(path: string, kind: string, script: Script): void {
  const folder = dirname(path);
  mkdirSync(folder, { recursive: true });
  for (const old of readdirSync(folder).filter((name) => name.startsWith(kind))) rmSync(join(folder, old));
  const draft = `${path}.${process.pid}`;
  const file = openSync(draft, "wx");
  writeFileSync(file, script.createCachedData());
  closeSync(file);
  renameSync(draft, path);
}

/** Without a cache, as on a read-only disk, a run is only slower. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
