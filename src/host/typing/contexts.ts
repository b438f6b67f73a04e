import type { ContextUse } from "../../core/assist/meter";
import { isInside } from "../../protocol/places";
import type { State } from "../state";

// The mod reports how full each session's context is, so that a window can measure a prompt against it.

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
  return state.set("context", session, JSON.stringify(report));
}

/** Of the sessions in a folder, the one that was active last. */
export async function latestContext(state: State, folder: string): Promise<ContextUse | undefined> {
  const reports = (await state.values("context")).map((text) => JSON.parse(text) as Report);
  return reports.filter(({ cwd }) => isInside(folder, cwd)).sort((a, b) => b.at - a.at)[0];
}
