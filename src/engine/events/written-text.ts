import type { Channel } from "../channels";
import { isBlocked, type Verdict } from "../review/verdict";
import { denialReason } from "../review/wording";
import type { EventContext } from "./context";
import type { Outcome } from "./outcome";
import { reportVerdicts } from "./reporting";

/** The outcome for a call that would write the reviewed texts. */
export async function outcomeOfWriting(
  channel: Channel,
  verdicts: readonly Verdict[],
  context: EventContext,
): Promise<Outcome> {
  const pendingCall = verdicts.find((verdict) => verdict.pendingCall)?.pendingCall;
  if (pendingCall) return { pendingCall };
  const notices = await reportVerdicts(channel, verdicts, context);
  const denied = verdicts.filter(({ decision }) => decision === "deny");
  if (denied.length === 0) return { notices };

  const advice = `This ${channel === "file" ? "text" : "message"} breaks the user's writing rules. Make these corrections, and try again.`;
  const reasons = denied.map(denialReason);
  return {
    notices,
    denial: { reason: (denied.some(isBlocked) ? reasons : [advice, ...reasons]).join("\n") },
  };
}
