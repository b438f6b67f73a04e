import type { HandlerEvent } from "../../engine/handlers/handler";
import type { JsonObject } from "../../engine/json";
import { code, joined, lookUp } from "./phrases";

const MOMENTS: Readonly<Record<HandlerEvent, string>> = {
  PreResponse: "on each reply, before you read it",
  PreResponseChunk: "on each piece of a reply as it streams",
  PostResponse: "after each reply",
  MessageDisplay: "on what the screen shows",
  UserInputChange: "while you type a prompt",
  pre_gateway_text_send: "on each chat message, before it is sent",
};

/** A `Handler`, or one as it is written with its `event` added. */
export function handlerSentence(entry: object): string {
  const { event, type, command, path } = entry as JsonObject;
  return joined(["Runs", code(type === "module" ? path : command) || "a script", lookUp(MOMENTS, event)]);
}
