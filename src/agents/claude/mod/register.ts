import type { On } from "./api";
import { clientOf } from "./client";
import { onClassicDisplay, onRender, onResponseRow } from "./display";
import {
  noteClassicEvent,
  onClassicSessionStart,
  onClassicStop,
  onLoad,
  onSessionEnd,
  onTurnComplete,
} from "./lifecycle";
import { Memory } from "./memory";
import { onCommand, onMention, onPrompt } from "./prompts";
import { onRow } from "./rows";
import { Session } from "./session";
import { reviewStep } from "./step";
import { onToolCall, onToolCheck } from "./tool-calls";
import { onAutocomplete, onBoxChange, onBoxEdit, onShellMode } from "./typing";
import { onKey } from "./typing-keys";
import { onStatusLine } from "./typing-view";

export function register(on: On): void {
  const memory = new Memory();

  // The client leaves these open to a person's mod under an organisation's settings too.
  on("turn.step", async function* ($, e, next) {
    return yield* reviewStep(new Session(clientOf($, next.signal), memory), e, next);
  });
  on("prompt.submit", ($, e, next) => onPrompt(new Session(clientOf($, next.signal), memory), e, next));
  on("prompt.mention", ($, e, next) => onMention(new Session(clientOf($, next.signal), memory), e, next));
  on("command.run", ($, e, next) => onCommand(new Session(clientOf($, next.signal), memory), e, next));
  on(
    "session.append",
    { door: ["tool-result", "tool-message", "attachment", "command", "delivery", "queue"] },
    ($, e, next) => onRow(new Session(clientOf($, next.signal), memory), e, next),
  );
  on("session.append", { door: ["response"] }, (_, e, next) => onResponseRow(memory, e, next));
  on("tool.call", ($, e, next) => onToolCall(new Session(clientOf($, next.signal), memory), e, next));
  on("tool.check", ($, e, next) => onToolCheck(new Session(clientOf($, next.signal), memory), e, next));
  on("ui.render", { component: "AssistantMessage" }, ($, e, next) =>
    onRender(new Session(clientOf($, next.signal), memory), e, next),
  );
  on("session.start", async ($, e, next) => {
    await onLoad(new Session(clientOf($, next.signal), memory));
    return next(e);
  });
  on("turn.complete", async ($, e, next) => {
    await onTurnComplete(new Session(clientOf($, next.signal), memory), e);
    return next(e);
  });
  on("session.end", async ($, e, next) => {
    await onSessionEnd(new Session(clientOf($, next.signal), memory), e.reason);
    return next(e);
  });

  // Without such settings, these add what nothing else can: another step of a turn, and masks on a streaming screen.
  on("classic.SessionStart", async ($, e, next) => {
    await onClassicSessionStart(new Session(clientOf($, next.signal), memory), e);
    return next(e);
  });
  on("classic.UserPromptSubmit", ($, e, next) => {
    noteClassicEvent(new Session(clientOf($, next.signal), memory), e);
    return next(e);
  });
  on("classic.Stop", ($, e, next) => onClassicStop(new Session(clientOf($, next.signal), memory), e, next));
  on("classic.MessageDisplay", ($, e, next) =>
    onClassicDisplay(new Session(clientOf($, next.signal), memory), e, next),
  );

  // Help while typing.
  on("prompt.edit", async ($, e, next) => {
    const box = await next(e);
    onBoxEdit(new Session(clientOf($, next.signal), memory), e, box);
    return box;
  });
  on("prompt.change", ($, e, next) => {
    onBoxChange(new Session(clientOf($, next.signal), memory), e);
    return next(e);
  });
  on("prompt.autocomplete", ($, e, next) =>
    onAutocomplete(new Session(clientOf($, next.signal), memory), e, next),
  );
  on("ui.key", { component: "Prompt", key: ["tab", "escape", "ctrl+x f", "ctrl+x w"] }, ($, e, next) =>
    onKey(new Session(clientOf($, next.signal), memory), e, next),
  );
  on("ui.key", { component: "Prompt", action: "chat:undo" }, ($, e, next) =>
    onKey(new Session(clientOf($, next.signal), memory), e, next),
  );
  on("ui.render", { component: "StatusLine" }, (_, e, next) => onStatusLine(memory, e, next));
  on("ui.render", { component: "PromptHint" }, ($, e, next) => {
    onShellMode(new Session(clientOf($, next.signal), memory), e.props.isShellMode === true);
    return next(e);
  });
}
