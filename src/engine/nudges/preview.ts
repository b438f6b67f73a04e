import type { Nudge } from "./nudge";
import { render } from "./wording";

/** What each side would get if a nudge fired. */
export interface NudgePreview {
  readonly user: string;
  readonly model: string;
}

/** Placeholders stay as they are, since nothing is run. */
export function previewNudge(nudge: Nudge): NudgePreview {
  const { toUser = "", toModel = "", gate } = render({ message: "{output}", ...nudge });
  if (!gate) return { user: toUser, model: toModel };
  const reachesModel = gate.decision === "deny" && nudge.on === "tool-call";
  return { user: gate.reason, model: reachesModel ? gate.reason : "" };
}
