import { type Situation, situationOf } from "../../../engine/conditions/situation";
import type { AgentEvent } from "../../../engine/events/event";
import type { ToolCall } from "../../../engine/events/tool";
import { contextOfExample, exampleCall } from "../../../engine/session/examples";
import { placesOf } from "../../../runtime/path-places";
import { diskPorts } from "../../../runtime/project-files";
import type { Sample } from "../../messages";
import { EXAMPLE_CONTEXT } from "../examples";

/** A sample as it would happen in the project, on its real files. The session holds only what the sample says. */
export async function situationOfSample(sample: Sample, root: string): Promise<Situation> {
  const { passed = [], branch } = sample;
  // A check on the session is silent about one with no steps, since the record may have been lost.
  const session = [{ asked: "Go on." }, ...passed.map((ran) => ({ ran }))];
  const setting = { session, branch: branch === "" ? undefined : branch };
  const context = await contextOfExample(setting, eventOf(sample), EXAMPLE_CONTEXT);
  return situationOf({ ...context, ...diskPorts(placesOf(root, [root])) });
}

function eventOf(sample: Sample): AgentEvent {
  const call = callOf(sample);
  if (call) return { type: "tool-call", call };
  const { kind, text } = sample;
  return kind === "prompt"
    ? { type: "prompt", text, isTyped: true }
    : { type: "reply", text, isLast: true, redraftsMade: 0 };
}

function callOf({ kind, text, path = "" }: Sample): ToolCall | undefined {
  const { tools } = EXAMPLE_CONTEXT;
  switch (kind) {
    case "command":
      return exampleCall({ kind: "shell", line: text, dialect: "posix" }, text, tools);
    case "file":
      return exampleCall({ kind: "write", path, content: text }, path, tools);
    case "read":
      return exampleCall({ kind: "read", path }, path, tools);
    case "tool":
      return { kind: "other", name: text.trim(), subject: "", input: {} };
    default:
      return undefined;
  }
}
