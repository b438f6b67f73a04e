import { lastRequestIn } from "../../agents/claude/context-use";
import type { ContextUse } from "../../assist/meter";
import { isInside } from "../protocol/places";
import type { State } from "../storage/state";
import type { Visit } from "../visit";

// Both routes report how full each session's context is, so that a window can measure a prompt against it.

interface Report extends ContextUse {
  readonly cwd: string;
  readonly at: number;
}

export async function recordContext(
  state: State,
  session: string,
  cwd: string,
  context: ContextUse | undefined,
): Promise<void> {
  if (!context) return state.delete("context", session);
  const report: Report = { ...context, cwd, at: Date.now() };
  await state.set("context", session, JSON.stringify(report));
}

const WINDOWS = { usual: 200_000, large: 1_000_000 };

/** How full the calling session's context is. A settings hook is not told, so there the transcript is read. */
export async function contextOf({ caller, state }: Visit, event: object): Promise<ContextUse | undefined> {
  if (caller.via === "mod") return caller.context;
  const request = await lastRequestIn(caller.transcript_path ?? "");
  if (!request) return undefined;
  // Only a Stop says how large the window is.
  const told = (event as { context_window?: { context_window_size?: number } }).context_window
    ?.context_window_size;
  const { window = request.tokens > WINDOWS.usual ? WINDOWS.large : WINDOWS.usual } = JSON.parse(
    (await state.get("context", caller.session_id)) ?? "{}",
  ) as Partial<Report>;
  return { ...request, window: told ?? window };
}

/** Of the sessions in a folder, the one that was active last. */
export async function latestContext(state: State, folder: string): Promise<ContextUse | undefined> {
  const reports = (await state.values("context")).map((text) => JSON.parse(text) as Report);
  return reports.filter(({ cwd }) => isInside(folder, cwd)).sort((a, b) => b.at - a.at)[0];
}
