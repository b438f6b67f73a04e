import type { FileChange } from "../../engine/events/tool";

// The patches of `apply_patch`, which OpenAI's models write in any agent:
//
//   *** Begin Patch
//   *** Update File: docs/a.md
//   @@ an optional line above the change
//    context
//   -old
//   +new
//   *** End Patch

const FILE_HEADER = /^\*\*\* (Add|Update|Delete) File:(.*)$/s;
const MOVE_HEADER = "*** Move to:";
const END = "*** End Patch";

/** The lines that follow one file's header. */
interface Section {
  readonly verb: string;
  readonly path: string;
  readonly lines: string[];
}

/** What a patch would do to each file. It takes more than any agent does, so that no change goes unseen. */
export function changesIn(patch: string): FileChange[] {
  return sectionsOf(patch).flatMap(({ verb, path, lines }): FileChange[] => {
    if (verb === "Delete") return [{ path, content: "" }];
    if (verb === "Add") return [{ path, content: addedText(lines) }];
    const edited = { path, edits: hunksOf(lines).map(editOf) };
    const target = lines.find((line) => line.startsWith(MOVE_HEADER))?.slice(MOVE_HEADER.length);
    // The rules on the new name get the lines that are new.
    return target
      ? [edited, { path: target.trim(), edits: [{ find: "", replace: addedText(lines) }] }]
      : [edited];
  });
}

function sectionsOf(patch: string): Section[] {
  const sections: Section[] = [];
  let open: Section | undefined;
  for (const line of patch.split(/\r?\n/)) {
    // Agents take an indented header too, except among changes, where a space starts a line of context.
    const marker = open?.verb === "Update" ? line.trimEnd() : line.trim();
    const [, verb, path = ""] = FILE_HEADER.exec(marker) ?? [];
    if (verb) sections.push((open = { verb, path: path.trim(), lines: [] }));
    else if (marker === END) open = undefined;
    else open?.lines.push(line);
  }
  return sections;
}

function addedText(lines: readonly string[]): string {
  return lines.map((line) => (line.startsWith("+") ? `${line.slice(1)}\n` : "")).join("");
}

function hunksOf(lines: readonly string[]): string[][] {
  const hunks: string[][] = [[]];
  for (const line of lines) {
    if (line.startsWith("@@")) hunks.push([]);
    else if (!line.startsWith("***")) hunks.at(-1)?.push(line);
  }
  return hunks.filter((hunk) => hunk.some((line) => /^[+-]/.test(line)));
}

function editOf(hunk: readonly string[]): { find: string; replace: string } {
  const without = (sign: string): string =>
    hunk.flatMap((line) => (line.startsWith(sign) ? [] : line.slice(1))).join("\n");
  return { find: without("+"), replace: without("-") };
}
