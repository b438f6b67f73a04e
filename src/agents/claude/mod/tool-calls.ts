import type { Outcome } from "../../../engine/events/outcome";
import { joinWithinLimit } from "../../hook-json/answers";
import { resultKeys, toolCallOf } from "../tools";
import type { Next, Permission, ToolCallInput, ToolCallResult, ToolCheckInput } from "./api";
import type { Session } from "./session";

/** Wraps a tool's whole run: gates and rules before it, and nudges and the session record after it. */
export async function onToolCall(
  session: Session,
  event: ToolCallInput,
  next: Next<ToolCallInput, ToolCallResult>,
): Promise<ToolCallResult> {
  const { memory } = session;
  const { tool, tool_use_id: id, agentId: subagent, ...input } = event;
  const call = toolCallOf(tool, input, id);

  // The command may change the shell's folder, and its paths start from where it began.
  if (session.wants("tool-result")) session.noteLocation();
  const before = await session.send({ type: "tool-call", call, subagent });
  // A denial carries no context, so what the nudges have for the model goes with the reason.
  if (before.denial) return { deny: joinWithinLimit([before.denial.reason, ...(before.toModel ?? [])]) };
  memory.questions.set(id, before.question);
  const result = await next(event).finally(() => memory.questions.delete(id));
  if (result.deny !== undefined) return result;

  const after = await session.sendResult({
    type: "tool-result",
    call,
    subagent,
    ...resultKeys(call, result.text ?? "", result.isError === true),
    output: result.result,
  });
  const messages = [before, after].flatMap(({ toModel }) => joinWithinLimit(toModel) ?? []);
  const added = subagent ? messages : [...memory.takeContext(), ...messages];
  return added.length > 0 ? { ...result, context: [...(result.context ?? []), ...added] } : result;
}

/** Turns the client's verdict into a question, if a gate has one. A denial stands. */
export async function onToolCheck(
  session: Session,
  event: ToolCheckInput,
  next: Next<ToolCheckInput, Permission>,
): Promise<Permission> {
  const permission = await next(event);
  const { denial, question: reason } = await gatesOn(session, event);
  if (denial) return { decision: "deny", reason: denial.reason };
  // Where the client asks by itself, its dialog leaves the gate's reason out.
  if (reason !== undefined && permission.decision === "ask") session.tell([reason]);
  return reason === undefined || permission.decision === "deny" ? permission : { decision: "ask", reason };
}

/** A call that started before the mod was reloaded went through the copy before this one, so the gates are asked again. */
async function gatesOn(
  session: Session,
  event: ToolCheckInput,
): Promise<Pick<Outcome, "denial" | "question">> {
  const { tool, input, tool_use_id: id, agentId: subagent } = event;
  const { questions } = session.memory;
  if (id === undefined || questions.has(id)) return { question: questions.get(id) };
  return session.send({ type: "tool-call", call: toolCallOf(tool, input, id), subagent });
}
