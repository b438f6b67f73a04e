import type { EventNamed, HookAnswer } from "../../agents/hook-json/events";
import { hasHandler, rulesOn } from "../../config/resolve";
import type { Visit } from "../../runtime/visit";
import { isBlocked, untouched } from "../review/verdict";
import { standIn } from "../review/wording";
import { reviewPiece } from "./display-pieces";

export async function onMessageDisplay(
  visit: Visit,
  event: EventNamed<"MessageDisplay">,
): Promise<HookAnswer> {
  const { config, caller } = visit;
  // The mod has applied the rules on replies already. For the bridge, the screen is their only chance.
  const rules = caller.via === "mod" ? rulesOn(config, "display") : rulesOn(config, "display", "response");
  if (rules.length === 0 && !hasHandler(config, "MessageDisplay")) return {};

  const piece = event.delta ?? event.message ?? "";
  let shown = piece;
  if (rules.length > 0) {
    const outcome = await reviewPiece(visit, event, piece, rules);
    shown = outcome.shown;
    if (event.final && outcome.verdict.decision !== "allow") visit.log("display", outcome.verdict);
  }
  if (shown !== "" || event.final) {
    const handled = await visit.handle("MessageDisplay", untouched(shown), { prompt_id: null, ...event });
    await visit.conclude("display", {
      ...handled,
      findings: handled.findings.filter(({ isFailure }) => isFailure),
    });
    shown = isBlocked(handled) ? `${standIn(handled)}\n` : handled.text;
  }
  return shown === piece
    ? {}
    : { hookSpecificOutput: { hookEventName: "MessageDisplay", displayContent: shown } };
}
