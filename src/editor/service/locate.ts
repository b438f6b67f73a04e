import { withPacks } from "../../config/layers";
import { entriesById } from "../../config/merge";
import type { RuleFile } from "../../config/rule-file";
import { handlerName } from "../../engine/handlers/handler";
import { InputError } from "../../engine/limits";
import { quote } from "../../engine/text/quote";
import type { LoadedRules } from "../../runtime/rules/rule-store";
import type { Section } from "../messages";
import { isSameFile } from "./stack";

/** Where an entry can be changed. */
export interface EntryPlace {
  readonly section: Section;
  readonly path: string;
}

/** The file that has the last word on an entry. For a pack's or a package's, it is the open file if that can change it. */
export async function locateEntry(
  loaded: LoadedRules,
  sections: readonly Section[],
  id: string,
  openPath: string,
): Promise<EntryPlace> {
  const files = withPacks(loaded.files);
  const isOpen = await Promise.all(files.map(({ path }) => isSameFile(path, openPath)));
  for (const section of sections) {
    const { author, isLocked } = authorIn(files, section, id);
    if (!author) continue;
    const isShared = author.origin === "pack" || /[\\/]node_modules[\\/]/.test(author.path);
    if (!isShared || isLocked)
      return { section, path: isOpen[files.indexOf(author)] ? openPath : author.path };
    if (isOpen.lastIndexOf(true) > files.indexOf(author)) return { section, path: openPath };
    return { section, path: loaded.files.at(-1)?.path ?? openPath };
  }
  throw new InputError(`There is no rule named ${quote(id)} in the rule files of ${loaded.root} any more.`);
}

function authorIn(
  files: readonly RuleFile[],
  section: Section,
  id: string,
): { author?: RuleFile; isLocked: boolean } {
  // No other file can change a handler.
  if (section === "hooks")
    return {
      author: files.find(({ handlers }) => handlers.some((each) => handlerName(each) === id)),
      isLocked: true,
    };
  const last = entriesById(files, section).get(id)?.at(-1);
  return { author: files.find(({ path }) => path === last?.file), isLocked: last?.value.locked === true };
}
