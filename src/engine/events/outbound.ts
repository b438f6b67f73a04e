import { rulesOn } from "../config";
import { checkText } from "../handlers/apply";
import { findingsTo } from "../review/verdict";
import type { EventContext } from "./context";
import type { AgentEvent } from "./event";
import { type Outcome, outcomeOfVerdict } from "./outcome";
import { logVerdict } from "./reporting";

/** A chat message. Its sender has nowhere to show a notice, so warnings are only logged. */
export async function onOutbound(
  { text, platform, mayGoAnywhere = false }: AgentEvent<"outbound">,
  context: EventContext,
): Promise<Outcome> {
  const isThisPlatform = (name: string): boolean =>
    mayGoAnywhere || name.toLowerCase() === platform?.toLowerCase();
  const rules = rulesOn(context.config, "outbound").filter(
    ({ platforms }) => platforms?.some(isThisPlatform) ?? true,
  );
  const verdict = await checkText("outbound", text, rules, context);
  if (verdict.pendingCall) return { pendingCall: verdict.pendingCall };
  logVerdict("outbound", verdict, context);

  // A handler that blocks chooses what is sent instead, which may be nothing.
  const byHandler = findingsTo("block", verdict).find(({ isHandler, isFailure }) => isHandler && !isFailure);
  return byHandler ? { denial: { reason: byHandler.reason ?? "" } } : outcomeOfVerdict(verdict);
}
