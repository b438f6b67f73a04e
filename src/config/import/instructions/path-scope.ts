import { parse } from "yaml";
import { isJsonObject } from "../../../engine/json";
import type { Draft } from "./draft";
import { sampleOf } from "./recognisers/files";
import { FRONT_MATTER } from "./statements";

/** The files to which front matter limits an instruction file: Claude's `paths`, Cursor's `globs` or Copilot's `applyTo`. */
export function pathScopeOf(text: string): string[] {
  const [, frontMatter = ""] = FRONT_MATTER.exec(text) ?? [];
  // Cursor writes globs bare, and to YAML a leading star is an alias.
  const quoted = frontMatter.replace(
    /^(\w+: *| *- +)(\*.*?)\r?$/gm,
    (_, key: string, globs: string) => key + JSON.stringify(globs),
  );
  let keys: unknown;
  try {
    keys = parse(quoted, { logLevel: "silent" });
  } catch {
    return [];
  }
  if (!isJsonObject(keys) || keys.alwaysApply === true) return [];
  const globs = [keys.paths ?? keys.globs ?? keys.applyTo]
    .flat()
    .flatMap((each) => (typeof each === "string" ? each.split(/,(?![^{]*\})/) : []))
    .flatMap((glob) => glob.trim() || []);
  return globs.some((glob) => /^\*+(?:\/\*)?$/.test(glob)) ? [] : globs;
}

/** Limits an entry to such files, or to sessions that changed one. A pack cannot be limited, and gives nothing. */
export function withinPaths(draft: Draft, globs: readonly string[]): Draft | undefined {
  if (globs.length === 0) return draft;
  if ("pack" in draft) return undefined;
  const entry = "rule" in draft ? draft.rule : draft.nudge;
  const when = isJsonObject(entry.when) ? entry.when : {};
  if (when.writes) return draft;
  const examples = (entry.examples ?? []) as readonly {
    file?: string;
    session?: unknown[];
    decision: string;
  }[];
  const path = sampleOf(globs);
  const isOnFiles = examples.some(({ file }) => file);
  const limited = {
    ...entry,
    when: { ...when, [isOnFiles ? "writes" : "changed"]: globs },
    examples: isOnFiles
      ? examples.map((each) =>
          each.decision === "deny"
            ? { ...each, file: /\.\w+$/.test(path) ? path : `${path}/${each.file ?? ""}` }
            : each,
        )
      : examples.map((each) => ({ ...each, session: [{ changed: path }, ...(each.session ?? [])] })),
  };
  return "rule" in draft ? { ...draft, rule: limited } : { ...draft, nudge: limited };
}
