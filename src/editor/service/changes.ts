import { setJsonValue } from "../../config/jsonc/edit";
import { appendItem, removeWithComments, swapValues } from "../../config/jsonc/lists";
import { canEdit } from "../../config/listing";
import { InputError, LIMITS, tooLarge } from "../../engine/limits";
import type { Change } from "../messages";

export function withChanges(original: string, changes: readonly Change[]): string {
  const changed = changes.reduce((text, change) => {
    if (!canEdit(text, String(change.path[0])))
      throw new InputError("Fix the file as text before you edit it here.");
    if (change.kind === "swap") return swapValues(text, change.path, change.other);
    if (change.value === undefined) return removeWithComments(text, change.path);
    return (change.kind === "append" ? appendItem : setJsonValue)(text, change.path, change.value);
  }, original);
  if (Buffer.byteLength(changed) > LIMITS.ruleFile)
    throw tooLarge("With this change, the file", LIMITS.ruleFile);
  return changed;
}
