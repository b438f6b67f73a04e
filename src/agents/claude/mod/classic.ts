import type { HookAnswer } from "../../../runtime/protocol/messages";
import type { ClassicEvent, ClassicResult, Next, ToolCall } from "./api";
import type { Session } from "./session";
import { reportContext } from "./typing";

// The client's own hook events, which the mod hears without an entry in settings.

type NextEvent = Next<ClassicEvent, ClassicResult>;

async function forward(session: Session, event: object): Promise<HookAnswer> {
  const answer = await session.ask("hook", event);
  // The client puts the mod's name in front by itself.
  const message = answer.systemMessage?.replace(/^Copydesk: /gm, "");
  if (message) session.tell(message.split("\n").filter(Boolean));
  return answer;
}

/** Lets the nudges, and the briefing, add to one of the client's events. */
export async function onEvent(
  session: Session,
  event: ClassicEvent,
  next: NextEvent,
): Promise<ClassicResult> {
  const answer: HookAnswer = session.wants(event.hook_event_name)
    ? await forward(session, event).catch(() => ({}))
    : {};
  return answer.decision === "block"
    ? { block: answer.reason }
    : withContext(await next(event), answer.hookSpecificOutput?.additionalContext);
}

export function onUserPromptSubmit(
  session: Session,
  event: ClassicEvent,
  next: NextEvent,
): Promise<ClassicResult> {
  remember(session, event);
  return session.memory.isTyped ? onEvent(session, event, next) : next(event);
}

function withContext(result: ClassicResult, context: string | undefined): ClassicResult {
  return context ? { ...result, additionalContext: [...(result.additionalContext ?? []), context] } : result;
}

function remember(session: Session, { transcript_path, permission_mode }: ClassicEvent): void {
  session.memory.details = { transcript_path, permission_mode };
}

export async function onSessionStart(
  session: Session,
  event: ClassicEvent,
  next: NextEvent,
): Promise<ClassicResult> {
  remember(session, event);
  const prove = await session.client.prover();
  if (prove) {
    await session.ask("policy", {});
    await prove();
    return next(event);
  }
  await session.refreshPolicy();
  await reportContext(session);
  return onEvent(session, event, next);
}

/** After a placeholder, the reason makes the model take a real step, in which it can use tools. */
export async function onStop(session: Session, event: ClassicEvent, next: NextEvent): Promise<ClassicResult> {
  const { turn } = session.memory;
  const reason = turn.pendingRedraft;
  turn.pendingRedraft = undefined;
  return reason ? withContext(await next(event), reason) : onEvent(session, event, next);
}

export async function onToolCall(
  session: Session,
  call: ToolCall,
  next: Next<ToolCall, ClassicResult>,
): Promise<ClassicResult> {
  if (!session.wants("PreToolUse")) return next(call);
  const { tool, tool_use_id, agentId, ...tool_input } = call;
  const { toolAnswers } = session.memory;
  let answer: HookAnswer["hookSpecificOutput"];
  try {
    answer = (
      await forward(session, {
        hook_event_name: "PreToolUse",
        tool_name: tool,
        tool_use_id,
        tool_input,
        agent_id: agentId,
      })
    ).hookSpecificOutput;
  } catch (error) {
    const deny =
      /^(?:Bash|Write|(?:Multi)?Edit)$/.test(tool) &&
      session.standInFor(tool === "Bash" ? "commit" : "file", error);
    if (deny) return { deny };
  }
  if (answer?.permissionDecision === "deny") return { deny: answer.permissionDecisionReason };
  toolAnswers.set(tool_use_id, answer);
  return next(call).finally(() => toolAnswers.delete(tool_use_id));
}

/** Only here can a hook ask the user, or add context. Another hook's deny stands. */
export async function onPermission(
  { memory }: Session,
  call: ToolCall,
  next: Next<ToolCall, ClassicResult>,
): Promise<ClassicResult> {
  const answer = memory.toolAnswers.get(call.tool_use_id);
  const result = withContext(await next(call), answer?.additionalContext);
  if (answer?.permissionDecision !== "ask" || result.deny) return result;
  return {
    ask: answer.permissionDecisionReason,
    additionalContext: result.additionalContext,
    updatedInput: result.updatedInput,
  };
}

export function onPostToolUse(
  session: Session,
  event: ClassicEvent,
  next: NextEvent,
): Promise<ClassicResult> {
  const { tool_name, tool_input } = event;
  if (tool_name === "WebFetch" && typeof tool_input?.url === "string")
    session.memory.turn.sources.push(tool_input.url);
  return onEvent(session, event, next);
}

export async function onMessageDisplay(
  session: Session,
  event: ClassicEvent,
  next: NextEvent,
): Promise<ClassicResult> {
  if (!session.wants("MessageDisplay")) return next(event);
  const displayContent = await forward(session, event).then(
    (answer) => answer.hookSpecificOutput?.displayContent,
    (error: unknown) => session.standInFor("display", error),
  );
  return displayContent === undefined
    ? next(event)
    : { ...(await next({ ...event, delta: displayContent })), displayContent };
}
