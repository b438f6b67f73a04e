import { isBuiltin } from "node:module";
import { dirname, relative, resolve, sep } from "node:path";
import { fileURLToPath, URL } from "node:url";

const SOURCE = fileURLToPath(new URL("../src", import.meta.url));

const PORTABLE = ["engine", "runtime/protocol", "packages"];
const CALLER = ["engine", "config", "assist", "agents", "runtime", "node", "packages"];

const AGENTS = ["claude", "codex", "copilot", "gemini", "hermes", "opencode"];
/** An agent's folder may use what all agents share, and no other agent's. */
const IN_AGENT = [
  ...CALLER.filter((part) => part !== "agents"),
  ...["adapter", "hook-json", "json-strings", "settings", "shared"].map((part) => `agents/${part}`),
];

/**
 * What each part of src/ may import beside itself: other parts, `node` (its built-in modules), `vscode-api`
 * and `packages`. The longest name that a file's path starts with counts. `:type` allows only types.
 * @type {Record<string, string[]>}
 */
const ALLOWED = {
  engine: ["packages"],
  config: ["engine", "packages"],
  assist: ["engine", "config:type", "packages"],
  "runtime/protocol": ["engine", "assist:type", "packages"],
  // The runtime is handed its adapters. It knows their interface, and the JSON of users' programs.
  runtime: ["engine", "config", "assist", "agents/adapter:type", "agents/hook-json", "node", "packages"],
  "agents/adapter": ["engine:type", "assist:type", "runtime/protocol:type"],
  "agents/hook-json": [...PORTABLE, "agents/adapter:type"],
  "agents/claude/mod": [...PORTABLE, "assist:type", "agents/claude", "agents/hook-json"],
  "agents/settings": IN_AGENT,
  "agents/shared": IN_AGENT,
  ...Object.fromEntries(AGENTS.map((name) => [`agents/${name}`, IN_AGENT])),
  agents: ["engine", "runtime/protocol:type", "node", "packages"],
  "editor/page": ["editor/messages", "editor/time-ago", "packages"],
  editor: CALLER,
  cli: CALLER,
  library: CALLER,
  "vscode/enforce/page": ["vscode/enforce/messages", "editor/page/shared", "engine/text/counted", "packages"],
  vscode: [...CALLER, "editor", "vscode-api"],
};

/** Agents' tool names and payload keys. */
const AGENT_WORDS =
  /\b(?:Bash|MultiEdit|NotebookEdit|WebFetch|AskUserQuestion|SendUserMessage|mcp__|hook_event_name|hookSpecificOutput|tool_(?:name|input|response|use_id)|file_path|(?:old|new)_string|(?:session|agent|message)_id|transcript_path|permission_mode|response_text|stop_hook_active|last_assistant_message|permissionDecision|additionalContext|systemMessage)\b/;
/** Importers read other tools' rule files, and the library's public types describe `copydesk hook`'s input. */
const MAY_NAME_AGENTS = ["agents", "config/import", "library"];

/** @type {(path: string) => string} */
const inSource = (path) =>
  relative(SOURCE, path)
    .replaceAll(sep, "/")
    .replace(/\.tsx?$/, "");

/** @type {(path: string, part: string) => boolean} */
const isIn = (path, part) => `${path}/`.startsWith(`${part}/`);

/** @type {(specifier: string, importer: string) => string} */
function targetOf(specifier, importer) {
  if (specifier.startsWith(".")) return inSource(resolve(dirname(importer), specifier));
  if (isBuiltin(specifier)) return "node";
  return specifier === "vscode" ? "vscode-api" : "packages";
}

/** @type {import("eslint").Rule.RuleModule} */
export const importBoundaries = {
  meta: { type: "problem", messages: { forbidden: "src/{{own}} may import only: {{allowed}}." } },
  create(context) {
    const parts = Object.keys(ALLOWED).filter((part) => isIn(inSource(context.filename), part));
    const [own = ""] = parts.sort((a, b) => b.length - a.length);
    const allowed = ALLOWED[own] ?? [];
    return {
      "ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration[source]"(node) {
        const specifier = String(node.source.value);
        const target = targetOf(specifier, context.filename);
        const isType = (node.importKind ?? node.exportKind) === "type";
        const isAllowed = [own, ...allowed].some((entry) => {
          const [part, kind] = entry.split(":");
          return isIn(target, part) && (kind === undefined || isType);
        });
        if (isAllowed || specifier.endsWith("/package.json")) return;
        context.report({ node, messageId: "forbidden", data: { own, allowed: allowed.join(", ") } });
      },
    };
  },
};

/** @type {import("eslint").Rule.RuleModule} */
export const agentNames = {
  meta: {
    type: "problem",
    messages: { forbidden: '"{{word}}" is an agent\'s own name. It belongs in src/agents.' },
  },
  create(context) {
    if (MAY_NAME_AGENTS.some((part) => isIn(inSource(context.filename), part))) return {};
    return {
      "Identifier, Literal, TemplateElement"(node) {
        const [word] = AGENT_WORDS.exec(context.sourceCode.getText(node)) ?? [];
        if (word) context.report({ node, messageId: "forbidden", data: { word } });
      },
    };
  },
};
