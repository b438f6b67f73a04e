import { whyNot } from "../conditions/evaluate";
import { situationOf } from "../conditions/situation";
import type { AgentEvent } from "../events/event";
import { messageOf } from "../limits";
import type { ReviewContext } from "../review/context";
import { contextOfExample, exampleCall, type ExampleSetting } from "../session/examples";
import type { Nudge } from "./nudge";

export const GATE_DECISIONS = ["allow", "ask", "deny"] as const;

/** A call or a prompt in a gate's `examples`, and what the gate must do with it. */
export interface GateExample extends ExampleSetting {
  /** A shell line, or the prompt for a gate on prompts. With `write`, the file's new text. */
  readonly input?: string;
  readonly write?: string;
  readonly read?: string;
  readonly tool?: string;
  readonly decision: (typeof GATE_DECISIONS)[number];
}

/** What a gate does with its example, and why it does not apply, if it does not. Conditions on ages and commands count as holding. */
export async function tryGateExample(
  gate: Nudge,
  example: GateExample,
  base: ReviewContext,
): Promise<{ decision?: GateExample["decision"]; why?: string }> {
  const situation = situationOf(await contextOfExample(example, eventOf(gate, example, base), base));
  try {
    const why = await whyNot(gate.when ?? {}, {
      situation,
      facts: {},
      origin: gate.origin,
      message: gate.message,
    });
    return { decision: why ? "allow" : (gate.decision ?? "deny"), why };
  } catch (error) {
    return { why: `it failed: ${messageOf(error)}` };
  }
}

function eventOf(
  { on }: Nudge,
  { input = "", write, read, tool }: GateExample,
  { tools }: ReviewContext,
): AgentEvent {
  if (on === "prompt") return { type: "prompt", text: input, isTyped: true };
  const call = write
    ? exampleCall({ kind: "write", path: write, content: input }, write, tools)
    : read
      ? exampleCall({ kind: "read", path: read }, read, tools)
      : exampleCall({ kind: "shell", line: input, dialect: "posix" }, input, tools);
  return { type: "tool-call", call: { ...call, name: tool ?? call.name } };
}
