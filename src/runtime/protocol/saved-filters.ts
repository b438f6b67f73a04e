import type { EventFilter } from "../../engine/event-filter";
import { ownFolder } from "./places";

// The engine lists the events that the rules need. A route that starts a process for each event exits early
// for all others, without loading the engine or asking a host.

/** The filters of one route, as they are saved. They hold only for this release, and for exactly these paths and texts. */
export interface SavedFilters {
  readonly version: 1;
  readonly release: string;
  /** The rule files that were located, then all else that the rules depend on. A path with nothing there has null. */
  readonly files: readonly (readonly [path: string, text: string | null])[];
  readonly filters: readonly EventFilter[];
}

/** Two sets of files with one hash only cost each other their saved filters. */
export function savedFiltersPath(configDir: string, route: string, paths: readonly string[]): string {
  let hash = 0;
  for (const character of paths.join()) hash = (Math.imul(hash, 31) + character.charCodeAt(0)) >>> 0;
  return `${ownFolder(configDir)}/state/filters/${route}-${hash}`;
}
