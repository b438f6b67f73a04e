import type { JsonObject, JsonSchema } from "../../messages";
import { asText } from "../fields/props";
import { propertiesOf } from "./unsaved-entry";

const MOST_ITEMS = 12;
const LONGEST = 300;

/** An entry's main option: a handler's command, or else the first key that its schema requires. */
export function summarize(value: JsonObject, kindKey: string, schema: JsonSchema | undefined): string {
  const [key] =
    propertiesOf(schema).find(
      ([name]) => name !== "id" && name !== kindKey && schema?.required?.includes(name),
    ) ?? [];
  const option = key ? value[key] : kindKey === "event" ? (value.command ?? value.path) : value.message;
  if (option === undefined || option === null) return schema?.description ?? "";
  if (typeof option !== "object") return asText(option).slice(0, LONGEST);
  const keys = Object.keys(option);
  const items = keys.slice(0, MOST_ITEMS).map((from) => {
    const item = asText((option as JsonObject)[from]);
    return Array.isArray(option) ? item : `${from} → ${item || "(deleted)"}`;
  });
  const rest = keys.length - items.length;
  return items.join(", ").slice(0, LONGEST) + (rest > 0 ? `, and ${rest.toLocaleString()} more` : "");
}
