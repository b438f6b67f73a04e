import type { Adapter } from "./adapter";
import { anyProgram } from "./any-program";
import { claude } from "./claude";
import { codex } from "./codex";
import { copilot } from "./copilot";
import { gemini } from "./gemini";
import { hermes } from "./hermes";
import { opencode } from "./opencode";

/** A request goes to the first route that takes it. The last takes any event that is left. */
export const ADAPTERS: readonly Adapter[] = [claude, codex, copilot, gemini, opencode, hermes, anyProgram];
