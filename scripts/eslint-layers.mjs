import { isBuiltin } from "node:module";
import { dirname, relative, resolve, sep } from "node:path";
import { fileURLToPath, URL } from "node:url";

const SOURCE = fileURLToPath(new URL("../src", import.meta.url));

/**
 * What each folder of src/ may import: other folders, `node` (its built-in modules), `vscode-api` and
 * `packages`. A suffix narrows the kind of import: `:type` to types, `:lazy` to `import()`.
 * @type {Record<string, string[]>}
 */
const ALLOWED = {
  core: ["packages"],
  protocol: ["core:type"],
  host: ["core", "protocol", "claude", "node", "packages"],
  claude: ["core", "protocol", "node", "packages"],
  mod: ["protocol"],
  bridge: ["protocol", "host:lazy", "node"],
  library: ["core", "host", "node", "packages"],
  cli: ["core", "host", "claude", "bridge", "node", "packages"],
  vscode: ["core", "host", "claude", "protocol", "node", "vscode-api", "packages"],
  webview: ["protocol", "packages"],
};

/** @type {(path: string) => string} */
const folderOf = (path) => relative(SOURCE, path).split(sep)[0];

/** @type {(specifier: string, importer: string) => string} */
function targetOf(specifier, importer) {
  if (specifier.startsWith(".")) return folderOf(resolve(dirname(importer), specifier));
  return isBuiltin(specifier) ? "node" : specifier === "vscode" ? "vscode-api" : "packages";
}

/** @type {import("eslint").Rule.RuleModule} */
export const layers = {
  meta: { type: "problem", messages: { forbidden: "src/{{own}} may import only: {{allowed}}." } },
  create(context) {
    const own = folderOf(context.filename);
    const allowed = ALLOWED[own] ?? [];
    return {
      "ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration[source]"(node) {
        const specifier = String(node.source.value);
        const target = targetOf(specifier, context.filename);
        const kind = node.type === "ImportExpression" ? "lazy" : (node.importKind ?? node.exportKind);
        if (target === own || specifier.endsWith("/package.json")) return;
        if (allowed.includes(target) || allowed.includes(`${target}:${kind}`)) return;
        context.report({
          node,
          messageId: "forbidden",
          data: { own, allowed: allowed.join(", ") || "itself" },
        });
      },
    };
  },
};
