import type { On } from "./api";
import {
  onEvent,
  onMessageDisplay,
  onPermission,
  onPostToolUse,
  onSessionStart,
  onStop,
  onToolCall,
  onUserPromptSubmit,
} from "./classic";
import { clientOf } from "./client";
import { onCommand, onPrompt, onRow } from "./inbound";
import { Memory, Session } from "./session";
import { reviewStep } from "./step";
import { onAutocomplete, onBoxChange, onTab, reportContext } from "./typing";

export function register(on: On): void {
  const memory = new Memory();

  on("turn.step", async function* ($, e, next) {
    return yield* reviewStep(new Session(clientOf($), memory), e, next);
  });

  on("prompt.submit", ($, e, next) => onPrompt(new Session(clientOf($), memory), e, next));
  on("command.run", ($, e, next) => onCommand(new Session(clientOf($), memory), e, next));
  on(
    "session.append",
    { door: ["tool-result", "tool-message", "attachment", "command", "delivery", "queue"] },
    ($, e, next) => onRow(new Session(clientOf($), memory), e, next),
  );

  on("classic.SessionStart", ($, e, next) => onSessionStart(new Session(clientOf($), memory), e, next));
  // Not classic.PreToolUse: the client turns down an edit whose text it cannot find before that fires.
  on("tool.call", ($, e, next) => onToolCall(new Session(clientOf($), memory), e, next));
  on("classic.MessageDisplay", ($, e, next) => onMessageDisplay(new Session(clientOf($), memory), e, next));
  on("classic.Stop", ($, e, next) => onStop(new Session(clientOf($), memory), e, next));
  on("classic.UserPromptSubmit", ($, e, next) =>
    onUserPromptSubmit(new Session(clientOf($), memory), e, next),
  );
  on("classic.PreToolUse", ($, e, next) => onPermission(new Session(clientOf($), memory), e, next));
  on("classic.PostToolUse", ($, e, next) => onPostToolUse(new Session(clientOf($), memory), e, next));

  on("prompt.edit", async ($, e, next) => {
    const box = await next(e);
    onBoxChange(new Session(clientOf($), memory), box);
    return box;
  });
  on("prompt.change", ($, e, next) => {
    onBoxChange(new Session(clientOf($), memory), e);
    return next(e);
  });
  on("prompt.autocomplete", ($, e, next) => onAutocomplete(new Session(clientOf($), memory), e, next));
  on("ui.key", { component: "Prompt", key: "tab" }, ($, e, next) =>
    onTab(new Session(clientOf($), memory), e, next),
  );
  on("turn.complete", async ($, e, next) => {
    if (!e.agentId) await reportContext(new Session(clientOf($), memory));
    return next(e);
  });
  on("classic.SessionEnd", async ($, e, next) => {
    const session = new Session(clientOf($), memory);
    await reportContext(session, true);
    return onEvent(session, e, next);
  });
}
