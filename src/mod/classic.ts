import type { HookAnswer } from "../protocol/messages";
import type { ClassicEvent, ClassicResult, Next, ToolCall } from "./api";
import type { Session } from "./session";
import { reportContext } from "./typing";

// The client's own hook events, which the mod hears without an entry in settings.

type NextEvent = Next<ClassicEvent, ClassicResult>;

async function forward(session: Session, event: object): Promise<HookAnswer["hookSpecificOutput"]> {
  const { systemMessage, hookSpecificOutput } = await session.ask("hook", event);
  // The client puts the mod's name in front by itself.
  session.tell(systemMessage?.replace(/^Copydesk: /gm, "").split("\n") ?? []);
  return hookSpecificOutput;
}

function withContext(result: ClassicResult, context: string | undefined): ClassicResult {
  return context ? { ...result, additionalContext: [...(result.additionalContext ?? []), context] } : result;
}

export function remember(session: Session, { transcript_path, permission_mode }: ClassicEvent): void {
  session.memory.details = { transcript_path, permission_mode };
}

export async function onSessionStart(
  session: Session,
  event: ClassicEvent,
  next: NextEvent,
): Promise<ClassicResult> {
  remember(session, event);
  await session.refreshPolicy();
  await reportContext(session);
  const answer = session.wants("SessionStart")
    ? await forward(session, event).catch(() => undefined)
    : undefined;
  return withContext(await next(event), answer?.additionalContext);
}

/** After a placeholder, the reason makes the model take a real step, in which it can use tools. */
export async function onStop(
  { memory: { turn } }: Session,
  event: ClassicEvent,
  next: NextEvent,
): Promise<ClassicResult> {
  const reason = turn.pendingRedraft;
  turn.pendingRedraft = undefined;
  return withContext(await next(event), reason);
}

export async function onPreToolUse(
  session: Session,
  call: ToolCall,
  next: Next<ToolCall, ClassicResult>,
): Promise<ClassicResult> {
  if (!session.wants("PreToolUse")) return next(call);
  const { tool, tool_use_id, agentId, ...tool_input } = call;
  let deny: string | undefined;
  try {
    deny = (
      await forward(session, {
        hook_event_name: "PreToolUse",
        tool_name: tool,
        tool_use_id,
        tool_input,
        agent_id: agentId,
      })
    )?.permissionDecisionReason;
  } catch (error) {
    if (tool === "Bash" || /^(?:Write|(?:Multi)?Edit)$/.test(tool))
      deny = session.standInFor(tool === "Bash" ? "commit" : "file", error);
  }
  return deny ? { deny } : next(call);
}

export function noteSource({ memory }: Session, { tool_name, tool_input }: ClassicEvent): void {
  if (tool_name === "WebFetch" && typeof tool_input?.url === "string")
    memory.turn.sources.push(tool_input.url);
}

export async function onMessageDisplay(
  session: Session,
  event: ClassicEvent,
  next: NextEvent,
): Promise<ClassicResult> {
  if (!session.wants("MessageDisplay")) return next(event);
  const displayContent = await forward(session, event).then(
    (answer) => answer?.displayContent,
    (error: unknown) => session.standInFor("display", error),
  );
  return displayContent === undefined
    ? next(event)
    : { ...(await next({ ...event, delta: displayContent })), displayContent };
}
