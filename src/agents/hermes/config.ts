import { isDeepStrictEqual } from "node:util";
import { isMap, isScalar, isSeq, type Node, parseDocument } from "yaml";
import { InputError } from "../../engine/limits";

// Hermes' config.yaml is edited as text, since a YAML writer would lay the user's file out anew.

const NAME = "copydesk";
const MARK = " # added by copydesk connect";

/** The parts of Hermes' config.yaml that concern Copydesk. */
export interface HermesConfig {
  readonly gateway?: Pick<HermesConfig, "streaming"> | null;
  readonly plugins?: { readonly enabled?: unknown; readonly disabled?: unknown } | null;
  readonly streaming?: { readonly enabled?: unknown } | null;
  readonly display?: {
    readonly platforms?: Record<string, { readonly streaming?: unknown } | null> | null;
  } | null;
}

export function parseHermesConfig(text: string): HermesConfig {
  const document = parseDocument(text, { version: "1.1", uniqueKeys: false });
  const [error] = document.errors;
  if (error)
    throw new InputError(
      `Hermes' config.yaml is not valid at line ${error.linePos?.[0].line ?? 1}. It was left as it is.`,
    );
  return (document.toJS() ?? {}) as HermesConfig;
}

const listed = (list: unknown): unknown[] => (Array.isArray(list) ? list : []);

export function isEnabled({ plugins }: HermesConfig): boolean {
  return listed(plugins?.enabled).includes(NAME) && !listed(plugins?.disabled).includes(NAME);
}

export function otherEnabledPlugins({ plugins }: HermesConfig): string[] {
  return listed(plugins?.enabled)
    .filter((name) => name !== NAME && !listed(plugins?.disabled).includes(name))
    .map(String);
}

/** Whether two texts differ in nothing but their lists of enabled plugins, and the second has this one. */
function hasOnlyChanged(before: string, after: string, enabled: readonly unknown[]): boolean {
  const rest = ({ plugins, ...others }: HermesConfig): object => ({
    ...others,
    plugins: { ...plugins, enabled: undefined },
  });
  try {
    const [old, next] = [parseHermesConfig(before), parseHermesConfig(after)];
    return (
      isDeepStrictEqual(rest(old), rest(next)) && isDeepStrictEqual(listed(next.plugins?.enabled), enabled)
    );
  } catch {
    return false;
  }
}

export function withPlugin(text: string): string {
  const enabled = listed(parseHermesConfig(text).plugins?.enabled);
  if (enabled.includes(NAME)) return text;
  const edited = insertPlugin(text);
  if (edited !== undefined && hasOnlyChanged(text, edited, [NAME, ...enabled])) return edited;
  throw new InputError(
    `Hermes' config.yaml has a layout that Copydesk cannot edit safely. Add ${NAME} to plugins.enabled yourself, and connect again.`,
  );
}

function insertPlugin(text: string): string | undefined {
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const document = parseDocument(text);
  const [plugins, enabled] = [
    document.get("plugins", true),
    document.getIn(["plugins", "enabled"], true),
  ] as (Node | undefined)[];
  const lineStart = (offset: number): number => text.slice(0, offset).lastIndexOf("\n") + 1;
  const indentAt = (offset: number): string => /^ */.exec(text.slice(lineStart(offset)))?.[0] ?? "";
  const insert = (at: number, indent: string, ...lines: string[]): string =>
    text.slice(0, at) +
    (at > 0 && text[at - 1] !== "\n" ? eol : "") +
    lines.map((line) => indent + line + MARK + eol).join("") +
    text.slice(at);

  const [start = 0] = (enabled ?? plugins)?.range ?? [];
  const nextLine = text.includes("\n", start) ? text.indexOf("\n", start) + 1 : text.length;
  if (!plugins) return insert(text.length, "", "plugins:", "  enabled:", `    - ${NAME}`);
  if (isSeq(enabled) && enabled.flow)
    return `${text.slice(0, start + 1)}${NAME}${enabled.items.length > 0 ? ", " : ""}${text.slice(start + 1)}`;
  if (isSeq(enabled)) return insert(lineStart(start), indentAt(start), `- ${NAME}`);
  if (enabled) return insert(nextLine, indentAt(start), `  - ${NAME}`);
  if (!isMap(plugins)) return insert(nextLine, "  ", "enabled:", `  - ${NAME}`);
  if (plugins.flow)
    return `${text.slice(0, start + 1)}enabled: [${NAME}]${plugins.items.length > 0 ? ", " : ""}${text.slice(start + 1)}`;
  return insert(lineStart(start), indentAt(start), "enabled:", `  - ${NAME}`);
}

/** The text as it is if the plugin cannot be taken out safely. A name with no plugin does Hermes no harm. */
export function withoutPlugin(text: string): string {
  const others = listed(parseHermesConfig(text).plugins?.enabled).filter((name) => name !== NAME);
  const list = parseDocument(text).getIn(["plugins", "enabled"], true);
  const item = isSeq(list) ? list.items.find((each) => isScalar(each) && each.value === NAME) : undefined;
  if (!isScalar(item) || !item.range) return text;
  const [head, tail] = [text.slice(0, item.range[0]), text.slice(item.range[1])];
  const candidates = [
    text.replace(new RegExp(`^.*${MARK}\\r?\\n`, "gm"), ""),
    head.replace(/ *- +$/, "") + tail.replace(/^.*\r?\n?/, ""),
    head + tail.replace(/^, ?/, ""),
  ];
  return candidates.find((edited) => hasOnlyChanged(text, edited, others)) ?? text;
}

/** The platforms on which Hermes would send a reply as it grows, before any plugin has seen it. */
export function streamingPlatforms({ streaming, gateway, display }: HermesConfig): string[] {
  const own = Object.entries(display?.platforms ?? {}).flatMap(([name, settings]) =>
    settings?.streaming === true ? name : [],
  );
  const isOnEverywhere = streaming?.enabled === true || gateway?.streaming?.enabled === true;
  return isOnEverywhere ? ["every platform that does not switch it off"] : own;
}
