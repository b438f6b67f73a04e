import { Listing } from "../../config/listing";
import type { RuleFile } from "../../config/rule-file";
import { handlerSchema } from "../../config/schema/handler";
import { handlerSentence } from "../../config/sentences";
import { type Handler, type HandlerEvent, handlerName } from "../../engine/handlers/handler";
import type { JsonObject } from "../../engine/json";
import { type Reach, reachOfHandler } from "../../engine/reach";
import type { ListedEntry } from "../messages";
import { type EntryContext, INACTIVE, isSame } from "./entries";
import { nameOfLayer } from "./stack";

/** A handler as it is written, with its `event`. Undefined if it has a mistake. */
export function validHandler(value: JsonObject): Handler | undefined {
  const { data } = handlerSchema.safeParse(value);
  return data?.[data.type === "module" ? "path" : "command"]
    ? { ...data, event: value.event as HandlerEvent }
    : undefined;
}

/** Handlers have no ids, and do not merge. They are listed in the order in which they run. */
export function listHandlers(context: EntryContext): ListedEntry[] {
  return context.stack.files.flatMap((file) => handlersIn(file, context));
}

function handlersIn(file: RuleFile, { stack, listing, route }: EntryContext): ListedEntry[] {
  const isOwn = file === stack.own;
  if (!isOwn && file.top?.value.hooks === undefined) return [];
  const onDisk = new Listing(stack.saved.files.find(({ path }) => path === file.path)?.text ?? "").entries(
    "hooks",
  );
  // The file's own list has the valid handlers that are on, in order, with a module's path as a session sees it.
  const compiled = [...file.handlers];

  function reachOf(value: JsonObject, handler: Handler | undefined): Reach {
    if (stack.isRead && !onDisk.some((each) => isSame(each.value, value))) return INACTIVE.unsaved;
    if (value.enabled === false) return INACTIVE.off;
    if (!handler) return INACTIVE.mistaken;
    if (!stack.isRead) return INACTIVE.unread;
    const isLive = stack.saved.config.handlers.some((each) => isSame({ ...each, outer: undefined }, handler));
    return isLive ? reachOfHandler(handler.event, route) : INACTIVE.waiting;
  }

  return (isOwn ? listing : new Listing(file.text ?? ""))
    .entries("hooks")
    .map(({ path, value, problems }) => {
      const isOn = value.enabled !== false;
      const written = validHandler(value);
      const handler = isOn && written ? compiled.shift() : undefined;
      return {
        ...{ section: "hooks", problems, isOn, isEditable: isOwn, runsCommand: true },
        id: handlerName(handler ?? written ?? { type: "command", event: value.event as HandlerEvent }),
        origins: [nameOfLayer(file, stack)],
        sentence: handlerSentence(value),
        reach: reachOf(value, handler),
        ...(isOwn ? { path, own: value } : { beneath: value }),
      };
    });
}
