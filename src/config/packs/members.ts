import type { ListName } from "../../engine/config";
import type { JsonObject } from "../../engine/json";
import { PACK_NAMES, packText } from "./index";

/** A pack's rules or nudges, as they are written. */
export function packEntries(pack: string, list: ListName): JsonObject[] {
  return (JSON.parse(packText(pack)) as Partial<Record<ListName, JsonObject[]>>)[list] ?? [];
}

/** The pack that has an entry of this id, whether it is on or not. A change to that entry waits until it is on. */
export function packWith(list: ListName, id: unknown): string | undefined {
  const pack = PACK_NAMES.find((name) => String(id).startsWith(`${name}/`));
  return pack && packEntries(pack, list).some((entry) => entry.id === id) ? pack : undefined;
}
