import { editBetween } from "../../../engine/text/edit";
import { isKeystroke, isOpeningLine, untypedAfter } from "../../../engine/text/untyped";
import type { AutocompleteResult, Next, PromptBox, PromptEdit } from "./api";
import type { Session } from "./session";
import type { Draft } from "./typing-state";
import { showHint } from "./typing-view";

// Follows Claude Code's own prompt box, and asks a host for help. The host waits for the pause.

/** A key, a paste or a move of the cursor. */
export function onBoxEdit(session: Session, edit: PromptEdit, box: PromptBox): void {
  // The box may have changed unseen, as before the mod had loaded.
  const before = changedTo(edit, session.memory.typing.draft);
  const { start, end, inputText } = edit;
  const isAsReported = box.text.length === edit.text.length - (end - start) + inputText.length;
  setDraft(session, changedTo(box, before, isAsReported ? { start, end, text: inputText } : undefined));
}

/** Any other change: a recalled prompt, a collapsed paste, an undo, a submit. */
export function onBoxChange(session: Session, box: PromptBox): void {
  setDraft(session, changedTo(box, session.memory.typing.draft));
}

function changedTo({ text, cursor }: PromptBox, draft: Draft, edit = editBetween(draft.text, text)): Draft {
  // The client reports a paste, dictation and keys that it read at once all alike.
  const isTyped = isKeystroke(edit.text) || (draft.text === "" && isOpeningLine(text));
  return {
    text,
    cursor,
    untyped: text === draft.text ? draft.untyped : untypedAfter(draft.untyped, edit, isTyped),
  };
}

export function setDraft(session: Session, draft: Draft): void {
  const { typing } = session.memory;
  const earlier = typing.draft;
  if (draft.text === earlier.text && draft.cursor === earlier.cursor) return;
  typing.draft = draft;
  // The rules may have changed since the last prompt.
  if (earlier.text === "") typing.refreshing = session.subscribe();
  if (draft.text === "") Object.assign(typing, { dismissed: [], accepted: [] });
  askForHelp(session);
}

/** Returns at once: typing never waits for a host. */
export function askForHelp(session: Session): void {
  const { typing } = session.memory;
  const { draft } = typing;
  const serial = ++typing.requests;
  // The meter and a warning stay until the next answer, so that the box does not jump with every key.
  showHint(session, draft.text === "" ? {} : { info: typing.hint.info, status: typing.hint.status });
  void (async () => {
    await typing.refreshing;
    if (typing.requests !== serial) return;
    if (!session.wants("typing")) return showHint(session, {});
    const hint = await session.call("typing", {
      serial,
      input: draft.text,
      cursor: draft.cursor,
      untyped: draft.untyped,
      dismissed: typing.dismissed,
      isShellMode: typing.isShellMode,
      context: await session.client.context(),
    });
    for (const cause of hint.dropped ?? []) session.client.debug(cause);
    if (typing.requests === serial)
      showHint(session, typing.isShellMode ? { ...hint, offer: undefined } : hint);
  })().catch((error: unknown) => session.client.debug(`No help for this prompt: ${String(error)}`));
}

/** Only the hint line is told that the box is in shell mode. */
export function onShellMode(session: Session, isShellMode: boolean): void {
  const { typing } = session.memory;
  if (typing.isShellMode === isShellMode) return;
  typing.isShellMode = isShellMode;
  if (typing.hint.offer) showHint(session, { ...typing.hint, offer: undefined });
}

export async function onAutocomplete(
  session: Session,
  event: { token: string },
  next: Next<{ token: string }, AutocompleteResult>,
): Promise<AutocompleteResult> {
  const result = await next(event);
  // The client completes its own commands and @mentions.
  const isClients = session.memory.typing.isShellMode || /^[@/]/.test(event.token);
  if (!session.subscriptions.completesPrompts || isClients) return result;
  const rows = await session.call("complete", { token: event.token }).catch(() => []);
  return {
    suggestions: [...result.suggestions, ...rows.map(({ text, description }) => ({ text, description }))],
  };
}
