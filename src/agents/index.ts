import type { Adapter } from "./adapter";
import { anyProgram } from "./any-program";
import { claude } from "./claude";
import { hermes } from "./hermes";

/** A request goes to the first route that takes it. The last takes any event that is left. */
export const ADAPTERS: readonly Adapter[] = [claude, hermes, anyProgram];
