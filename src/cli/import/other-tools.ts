import { resolve } from "node:path";
import { convertFile } from "../../config/import";
import type { ImportOptions } from "../../config/import/conversion";
import type { Proposal } from "../../config/import/instructions/instruction";
import { Listing } from "../../config/listing";
import type { ListName } from "../../engine/config";
import type { JsonObject } from "../../engine/json";
import { oneLine, quote } from "../../engine/text/quote";
import { tell } from "../terminal";

/** The entries of hookify's and Vale's files whose names the rule file does not have yet. It tells what is left out. */
export function convertOtherTools(
  files: ReadonlyMap<string, string>,
  ruleFileText: string,
  options: ImportOptions,
): Proposal {
  const conversions = Array.from(files, ([file, text]) => ({
    file,
    ...convertFile(resolve(file), text, options),
  }));
  const leftOut = (file: string, why: string): void => tell(oneLine(`${file}: not converted: ${why}`));
  const newEntries = (list: ListName): JsonObject[] => {
    const taken = new Set(new Listing(ruleFileText).entries(list).map(({ value }) => value.id));
    return conversions.flatMap(({ file, [list]: entries = [] }) =>
      entries.filter(({ id }) => {
        if (!taken.has(id)) return taken.add(id);
        leftOut(file, `The name ${quote(String(id))} is taken.`);
        return false;
      }),
    );
  };
  const proposal = { use: [], rules: newEntries("rules"), nudges: newEntries("nudges") };
  for (const { file, leftOut: parts = [], cautions = [] } of conversions) {
    for (const why of parts) leftOut(file, why);
    for (const caution of cautions) tell(oneLine(`${file}: warning: ${caution}`));
  }
  return proposal;
}
