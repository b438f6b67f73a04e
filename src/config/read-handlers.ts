import { type Handler, HANDLER_EVENTS, type HandlerEvent } from "../engine/handlers/handler";
import { isJsonObject } from "../engine/json";
import { quote } from "../engine/text/quote";
import type { Entry, JsonPath } from "./entry";
import type { Problem } from "./problem";
import { handlerSchema } from "./schema/handler";
import { NUDGE_EVENTS } from "./schema/nudge";

const HANDLER_KEYS = Object.keys(handlerSchema.shape);
/** People put these here by mistake, as `hooks` looks like that of the agent's own settings. */
const CLIENT_EVENTS = [...NUDGE_EVENTS, "SubagentStop"];

/** The valid handlers of a rule file's `hooks` that are switched on. */
export function readHandlers(top: Entry, problems: Problem[]): Handler[] {
  const { hooks = {} } = top.value;
  if (!isJsonObject(hooks)) {
    problems.push(top.problem(["hooks"], '"hooks" must be an object in { }, with a key for each event.'));
    return [];
  }
  problems.push(...top.unknownKeys(["hooks"], [...HANDLER_EVENTS, ...CLIENT_EVENTS]));
  for (const event of CLIENT_EVENTS.filter((each) => each in hooks)) {
    problems.push(
      top.problem(["hooks", event], `${quote(event)} is Claude Code's own event. Move it to settings.json.`),
    );
  }

  return writtenHandlers(hooks).flatMap(({ event, value, path }): Handler[] => {
    problems.push(...top.unknownKeys(path, HANDLER_KEYS));
    const { data, error } = handlerSchema.safeParse(value);
    if (!data) {
      problems.push(...error.issues.map((issue) => top.explain(issue, path)));
      return [];
    }
    const needed = data.type === "module" ? "path" : "command";
    if (data[needed]) return data.enabled === false ? [] : [{ ...data, event }];
    problems.push(
      top.problem(path, `A handler of the type "${data.type}" needs "${needed}". Add it, or change "type".`),
    );
    return [];
  });
}

interface WrittenHandler {
  readonly event: HandlerEvent;
  readonly value: unknown;
  readonly path: JsonPath;
}

/** An event takes one handler, a list of them, or groups as in Claude Code's settings. */
export function writtenHandlers(hooks: unknown): WrittenHandler[] {
  function flatten({ event, value, path }: WrittenHandler): WrittenHandler[] {
    if (Array.isArray(value))
      return value.flatMap((each: unknown, i) => flatten({ event, value: each, path: [...path, i] }));
    const isGroup = isJsonObject(value) && "hooks" in value;
    return isGroup
      ? flatten({ event, value: value.hooks, path: [...path, "hooks"] })
      : [{ event, value, path }];
  }
  return HANDLER_EVENTS.flatMap((event) =>
    isJsonObject(hooks) && event in hooks
      ? flatten({ event, value: hooks[event], path: ["hooks", event] })
      : [],
  );
}
