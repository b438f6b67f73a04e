import { handlersOf, rulesOn } from "../config";
import { applyHandlers } from "../handlers/apply";
import { exhaustedNotice } from "../review/redraft";
import { reviewOn } from "../review/review";
import {
  decide,
  type Finding,
  findingsTo,
  isBlocked,
  redraftsAsWarnings,
  type Verdict,
} from "../review/verdict";
import { blockNotice, redraftReason, ruleNames } from "../review/wording";
import { capitalise } from "../text/letter-case";
import type { EventContext } from "./context";
import type { AgentEvent } from "./event";
import type { Outcome } from "./outcome";
import { isNewInSession, reportVerdict } from "./reporting";

// Replies that the user has seen.

/** The reply has been on screen, so all that is left is to ask for another, to say so, or on some routes to store another text. */
export async function onReplyShown(
  event: AgentEvent<"reply-shown">,
  context: EventContext,
): Promise<Outcome> {
  const { text, isRedraft, isMidTurn, subagent } = event;
  const { config, store, sessionId, capabilities } = context;
  const replaces = capabilities.channels.response?.replaces;
  // A footer belongs under the last reply alone, and a route that could add it cannot be sure which that is.
  const rules = rulesOn(config, "response").filter(
    ({ kind, action }) => kind !== "footer" || action !== "fix",
  );
  const byRules = await reviewOn("response", text, rules, { ...context, isLast: !isMidTurn, isMidTurn });
  if (byRules.pendingCall) return { pendingCall: byRules.pendingCall };
  const redraftsMade =
    event.redraftsMade ?? (isRedraft ? Number((await store.get("redrafts", sessionId)) ?? 1) : 0);
  const handled = await applyHandlers(
    "PreResponse",
    byRules,
    { attempt: redraftsMade + 1, subagent },
    context,
  );
  const verdict = isMidTurn ? redraftsAsWarnings(handled) : handled;
  const notices = await reportShown(verdict, context);
  const stored = replaces === "everywhere" ? storedText(verdict) : undefined;

  const wantsRedraft = verdict.decision === "deny" && !isBlocked(verdict);
  if (wantsRedraft && redraftsMade < config.redrafts && capabilities.redrafts.includes("visible")) {
    const isCounted = await store.set("redrafts", sessionId, String(redraftsMade + 1));
    // If the count cannot be kept, one redraft is all that is sure to end.
    if (isCounted || redraftsMade === 0) {
      const request = `Your reply breaks the user's writing rules. Write it again so that it follows them.\n${redraftReason(verdict)}`;
      return { notices, text: stored, toModel: [request] };
    }
  }

  await store.delete("redrafts", sessionId);
  if (wantsRedraft) notices.push(exhaustedNotice(verdict, redraftsMade));
  if (isBlocked(verdict) && replaces !== "everywhere") {
    const broken = ruleNames(findingsTo("block", verdict));
    notices.push(
      `This reply breaks ${broken}. ${capitalise(capabilities.label)} cannot keep it out of the transcript.`,
    );
  }
  const delivered = replaces === "nowhere" ? text : verdict.text;
  await onReplyDelivered(
    { type: "reply-delivered", text: delivered, decision: verdict.decision, subagent },
    context,
  );
  return { notices, text: stored };
}

function storedText(verdict: Verdict): string | undefined {
  if (isBlocked(verdict)) return blockNotice(verdict);
  return verdict.text === verdict.original ? undefined : verdict.text;
}

/** Logs what was really done about a reply, and gives what the user is to be told. */
async function reportShown(verdict: Verdict, context: EventContext): Promise<string[]> {
  const { label, channels } = context.capabilities;
  const fixes = findingsTo("fix", verdict);
  if (channels.response?.replaces !== "nowhere") {
    // Fixes that were made on the way to the screen are logged there.
    const isLogged = channels.response?.replaces === "screen" && fixes.length === verdict.findings.length;
    return isLogged ? [] : reportVerdict("response", verdict, context);
  }

  // A fix that cannot be made is worth no redraft, and one notice a session. A secret is worth one each time.
  const untold: Finding[] = [];
  for (const fix of new Map(fixes.map((each) => [each.rule, each])).values())
    if (fix.isGuarded || (await isNewInSession(`unmade fix of ${fix.rule}`, context))) untold.push(fix);
  const findings = verdict.findings.filter(({ action }) => action !== "fix");
  const notices = await reportVerdict(
    "response",
    decide({ ...verdict, text: verdict.original, findings }),
    context,
  );
  if (untold.length === 0) return notices;
  const advice = 'To have the model write it again, give the rule "action": "redraft".';
  return [
    ...notices,
    `This reply breaks ${ruleNames(untold)}, and ${label} does not let a reply be fixed. ${advice}`,
  ];
}

export async function onReplyDelivered(
  { text, decision, subagent }: AgentEvent<"reply-delivered">,
  context: EventContext,
): Promise<Outcome> {
  const tellHandlers = async (): Promise<void> => {
    for (const handler of handlersOf(context.config, "PostResponse"))
      await context.runHandler(handler, { text, decision, subagent });
  };
  const told = tellHandlers();
  if (context.capabilities.waitsForSideEffects) await told;
  return {};
}
