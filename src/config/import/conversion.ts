import type { ListName } from "../../engine/config";
import type { JsonObject } from "../../engine/json";

/** What one of another tool's files comes to. */
export interface Conversion extends Readonly<Partial<Record<ListName, readonly JsonObject[]>>> {
  /** A sentence for each part that was left out. */
  readonly leftOut?: readonly string[];
  /** A sentence for each part that was converted, and may not mean what its author meant. */
  readonly cautions?: readonly string[];
}

/** The user's choices for an import. */
export interface ImportOptions {
  /** Vale's suggestions become fixes. */
  readonly fix?: boolean;
}

/** The whole file has no equivalent. The message says why. */
export class Unconvertible extends Error {}
