import type { FileChange } from "../events/tool";
import { isJsonObject, parseJsonOrUndefined } from "../json";

/** A notebook's cell as it is before a change, and whether it holds prose after it. */
export function cellBefore(
  { id, isProse }: NonNullable<FileChange["cell"]>,
  notebook: string,
): { source: string; isProse: boolean } {
  const parsed = parseJsonOrUndefined(notebook);
  const cells = (isJsonObject(parsed) && Array.isArray(parsed.cells) ? parsed.cells : []).filter(
    isJsonObject,
  );
  // A cell with no id of its own is named by its place.
  const cell = cells.find((each, i) => id === each.id || id === `cell-${i}`);
  return {
    source: [cell?.source ?? []].flat().map(String).join(""),
    isProse: isProse ?? cell?.cell_type === "markdown",
  };
}
