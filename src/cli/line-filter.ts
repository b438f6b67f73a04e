import { programsDoing, programsRun } from "../engine/conditions/on-programs";
import type { EventFilter } from "../engine/event-filter";
import type { ToolCall } from "../engine/events/tool";
import { once } from "../engine/once";
import { invocationsOf } from "../engine/shell/invocations";
import { deadline } from "../runtime/deadline";
import { placesOfCaller } from "../runtime/path-places";
import type { Caller } from "../runtime/protocol/messages";

/**
 * Whether a call runs a program that one of the filters names. Most lines with a gate's words do not, and this
 * bundle, which holds the shell parsers alone, settles that without the rule files or the checks.
 */
export function runsFilteredProgram(
  call: ToolCall,
  filters: readonly EventFilter[],
  caller: Caller,
  projectRoot?: string,
): boolean {
  const line = {
    invocations: once(() => invocationsOf(call, deadline)),
    places: placesOfCaller(caller, projectRoot),
  };
  try {
    return filters.some(
      ({ programs = {} }) => programsRun(programs, line).length + programsDoing(programs, line).length > 0,
    );
  } catch {
    // Each gate has its own policy for a line that cannot be read.
    return true;
  }
}
