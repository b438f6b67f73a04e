import type { HookRoute } from "./adapter";
import { codexRoute } from "./codex/route";
import { copilotRoute } from "./copilot/route";
import { geminiRoute } from "./gemini/route";
import { opencodeRoute } from "./opencode/route";

/** For `copydesk hook --agent NAME`, which is to load no more of an adapter than its route. */
export const HOOK_ROUTES: readonly HookRoute[] = [codexRoute, copilotRoute, geminiRoute, opencodeRoute];
