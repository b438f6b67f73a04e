import { EFFECTS } from "../shell/effects";
import type { Invocation } from "../shell/invocation";
import { isRunOf, listOf } from "../shell/match";
import type { Conditions } from "./conditions";
import type { Situation } from "./situation";

type ShellLine = Pick<Situation, "invocations" | "places">;

/** A message such as "Use uv run pytest" must not stop the very command that it asks for. */
function recommends(message: string, launcher: string | undefined): boolean {
  if (launcher === undefined) return false;
  const recommended = message.matchAll(
    /(?<!(?:not|never|n't) )\b(?:use|prefer|try|run|through|via):? [`"']?(?=([\w-]+))/gi,
  );
  return [...recommended].some(([, word]) => word === launcher);
}

/** The programs of the call that `runs` and `with` name. */
export function programsRun(
  when: Conditions,
  { invocations, places }: ShellLine,
  message = "",
): Invocation[] {
  return invocations().filter(
    (invocation) =>
      !recommends(message, invocation.launcher) &&
      listOf(when.runs).some((one) => isRunOf(invocation, one, listOf(when.with), places)),
  );
}

export function programsDoing({ does = [] }: Conditions, { invocations, places }: ShellLine): Invocation[] {
  return invocations().filter((invocation) =>
    [does].flat().some((name) => EFFECTS[name].isOf(invocation, places)),
  );
}
