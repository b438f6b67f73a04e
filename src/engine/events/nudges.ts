import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import type { HookAnswer, HookEvent } from "../../agents/hook-json/events";
import { NUDGE_EVENTS } from "../../config/schema/nudge";
import { commandEnv, userPath } from "../../runtime/ports";
import { runCommand } from "../../runtime/processes/command";
import { contextOf } from "../../runtime/typing/contexts";
import type { Visit } from "../../runtime/visit";
import { withNudges } from "../nudges/answer";
import { compactionsKey, fireNudges } from "../nudges/fire";
import type { Moment, NudgePorts } from "../nudges/ports";

/** The client raises `UserPromptSubmit` for turns that no person started, too. */
const MACHINE_TURN = /^\s*<(?:task-notification|teammate-message|system-reminder|channel)\b/;
const MOST_ENTRIES = 1000;

export function isMachineTurn(prompt: unknown): boolean {
  return typeof prompt === "string" && MACHINE_TURN.test(prompt);
}

export async function addNudges(visit: Visit, event: HookEvent, answer: HookAnswer): Promise<HookAnswer> {
  const { config, caller, state } = visit;
  const name = NUDGE_EVENTS.find((each) => each === event.hook_event_name);
  // Context at a Stop makes the model go on, so the Stop after that is left alone.
  if (!name || config.nudges.length === 0 || isMachineTurn(event.prompt) || event.stop_hook_active === true)
    return answer;
  if (event.source === "compact" || event.source === "clear")
    await state.increment(compactionsKey(caller.session_id));

  const input = (event.tool_input ?? {}) as Record<string, unknown>;
  const text = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);
  const line = event.tool_name === "Bash" ? text(input.command) : undefined;
  const moment: Moment = {
    event: name,
    session: caller.session_id,
    project: visit.loaded.root,
    agent: text(event.agent_id),
    tool: text(event.tool_name),
    line,
    subject:
      text(
        event.prompt ?? input.command ?? input.file_path ?? input.notebook_path ?? input.path ?? input.url,
      ) ?? "",
  };
  const firing = fireNudges(config.nudges, moment, portsFor(visit, event));
  // The client does not wait long at its end, and a host outlives it.
  if (name === "SessionEnd" && caller.via === "mod") return answer;
  const firings = await firing;
  for (const { gate } of firings)
    if (gate)
      visit.logNudge(
        gate.id,
        "block",
        gate.decision === "ask" ? "It asked the user." : "It denied the call.",
      );
  return withNudges(answer, name, firings);
}

function portsFor(visit: Visit, event: HookEvent): NudgePorts {
  const {
    ports,
    state,
    caller,
    loaded: { root },
  } = visit;
  return {
    ...ports,
    tally: state,
    changedAt: (path) => changedAt(userPath(root, path)),
    async contextPercent() {
      const context = await contextOf(visit, event);
      return context && Math.round((100 * context.tokens) / context.window);
    },
    run: (command, seconds) =>
      runCommand(command, `${JSON.stringify(visit.payload(event))}\n`, {
        cwd: root,
        env: commandEnv(root, caller.env ?? {}),
        timeoutMs: seconds * 1000,
      }),
    noteFiring: (id) => visit.noteFirings("nudges", [id]),
    logFailure(id, cause) {
      ports.trace?.(`nudge "${id}": failed: ${cause}`);
      visit.logNudge(id, "warn", `It failed: ${cause}.`);
    },
  };
}

async function changedAt(path: string): Promise<number | undefined> {
  const file = await stat(path).catch(() => undefined);
  const names = file?.isDirectory() ? await readdir(path).catch(() => []) : [];
  const entries = await Promise.all(
    names.slice(-MOST_ENTRIES).map((name) => stat(join(path, name)).catch(() => undefined)),
  );
  return entries.length > 0 ? Math.max(...entries.map((entry) => entry?.mtimeMs ?? 0)) : file?.mtimeMs;
}
