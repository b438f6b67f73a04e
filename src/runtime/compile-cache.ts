import module from "node:module";
import { join } from "node:path";

/**
 * From here on, bundles start from the code that V8 compiled in an earlier run. The cache lies beside the
 * bundles, so only who may change those can change it. Node has it from version 22.
 */
export function enableCompileCache(): void {
  (module as { enableCompileCache?: (folder: string) => unknown }).enableCompileCache?.(
    join(__dirname, ".cache"),
  );
}
