import { join, resolve } from "node:path";
import { build, type BuildOptions, type Plugin } from "esbuild";
import { DIST, ROOT } from "../paths";

const NODE_ENTRIES = {
  copydesk: "src/cli/main.ts",
  cli: "src/cli/program.ts",
  check: "src/cli/check-program.ts",
  host: "src/cli/host-program.ts",
  "ask-host": "src/runtime/server/ask-host.ts",
  "line-filter": "src/cli/line-filter.ts",
  "answer-alone": "src/cli/answer-alone.ts",
  "agent-hook": "src/cli/agent-hook.ts",
  "opencode-plugin": "src/agents/opencode/plugin/hooks.ts",
  "slow-work": "src/runtime/processes/slow-work-thread.ts",
  "replay-thread": "src/cli/replay-thread.ts",
  "slash-command": "src/runtime/slash-command/index.ts",
  tokenizer: "src/assist/tokenizer.ts",
  phones: "src/engine/checks/pii/phones.ts",
  spellings: "src/engine/checks/spelling/variants.ts",
  languages: "src/engine/checks/language/detector.ts",
  comments: "src/engine/document/comment-tokenizer.ts",
  worker: "src/vscode/worker/main.ts",
  extension: "src/vscode/extension.ts",
  uninstall: "src/vscode/uninstall.ts",
  library: "src/library/index.ts",
};

/**
 * Makes `import()` of another entry point load that bundle: esbuild splits only ES modules, which start slower.
 * Any other module that is imported so stays in the bundle, and runs on first use.
 */
const lazyBundles: Plugin = {
  name: "lazy-bundles",
  setup(builder) {
    builder.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) => {
      if (kind !== "dynamic-import") return undefined;
      const [name] =
        Object.entries(NODE_ENTRIES).find(
          ([, entry]) => join(ROOT, entry) === `${resolve(resolveDir, path)}.ts`,
        ) ?? [];
      return name ? { path: `./${name}.js`, external: true } : undefined;
    });
  },
};

const TARGETS: BuildOptions[] = [
  {
    entryPoints: NODE_ENTRIES,
    platform: "node",
    target: "node20",
    external: ["vscode"],
    // jsonc-parser's CommonJS build cannot be bundled.
    mainFields: ["module", "main"],
    // fdir's ES module reads import.meta.url, which a CommonJS bundle does not have.
    alias: { fdir: "./node_modules/fdir/dist/index.cjs" },
    supported: { "dynamic-import": false },
    plugins: [lazyBundles],
    minify: true,
  },
  // Not minified: Claude Code reads the source for how `$` is used, and users may want to as well.
  {
    entryPoints: { mod: "src/agents/claude/mod/register.ts" },
    platform: "neutral",
    mainFields: ["module", "main"],
    format: "esm",
    target: "es2023",
  },
  {
    entryPoints: [
      { in: "src/editor/page/main.tsx", out: "webview" },
      { in: "src/editor/page/style.css", out: "webview" },
      { in: "src/vscode/enforce/page/main.tsx", out: "webview.enforce" },
      { in: "src/vscode/enforce/page/style.css", out: "webview.enforce" },
    ],
    target: "es2023",
    minify: true,
  },
];

/** Builds every bundle, and names the packages that went into them. */
export async function bundle(): Promise<string[]> {
  const shared = {
    absWorkingDir: ROOT,
    outdir: DIST,
    bundle: true,
    metafile: true,
    legalComments: "none",
  } as const;
  const results = await Promise.all(TARGETS.map((target) => build({ ...target, ...shared })));
  return results
    .flatMap(({ metafile }) => Object.keys(metafile.inputs))
    .flatMap((input) => /^node_modules\/((?:.*\/node_modules\/)?(?:@[^/]+\/)?[^/]+)/.exec(input)?.[1] ?? []);
}
