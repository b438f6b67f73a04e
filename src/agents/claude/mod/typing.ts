import type { Hint } from "../../../runtime/protocol/messages";
import type { AutocompleteResult, KeyPress, Next, PromptBox } from "./api";
import type { Session } from "./session";

// Help in Claude Code's own prompt box. The host debounces; the mod only compares and swaps.

/** Returns at once: typing never waits for a host. */
export function onBoxChange(session: Session, box: PromptBox): void {
  const { typing } = session.memory;
  if (box.text === typing.box.text && box.cursor === typing.box.cursor) return;
  const startsPrompt = typing.box.text === "";
  typing.box = box;
  const serial = ++typing.changes;
  if (typing.hint) show(session, undefined);
  void (async () => {
    // The rules may have changed since the last prompt.
    if (startsPrompt) typing.refreshing = session.subscribe();
    await typing.refreshing;
    if (!session.wants("typing") || typing.box !== box) return;
    const hint = await session.call("typing", {
      serial,
      input: box.text,
      cursor: box.cursor,
      context: await session.client.context(),
    });
    for (const cause of hint.dropped ?? []) session.client.debug(cause);
    if (typing.box !== box || !(hint.status ?? hint.suggestion)) return;
    show(session, hint);
    await session.client.prompt.paint({
      text: box.text,
      decorations: (hint.underlines ?? []).map((range) => ({ ...range, underline: true })),
    });
  })().catch((error: unknown) => session.client.debug(`No help for this prompt: ${String(error)}`));
}

function show({ client, memory }: Session, hint: Hint | undefined): void {
  memory.typing.hint = hint;
  client.ui.status(hint?.status);
}

/** Takes Tab only when there is a suggestion for exactly what is in the box, and no menu wants the key. */
export async function onTab(
  { client, memory }: Session,
  key: KeyPress,
  next: Next<KeyPress, object>,
): Promise<object> {
  const { box, hint } = memory.typing;
  if (!hint?.suggestion || key.shift === true || key.action?.startsWith("autocomplete:")) return next(key);
  if ((await client.prompt.read()).text !== box.text) return next(key);
  void client.prompt.fill(hint.suggestion);
  return {};
}

export async function onAutocomplete(
  session: Session,
  event: { token: string },
  next: Next<{ token: string }, AutocompleteResult>,
): Promise<AutocompleteResult> {
  const result = await next(event);
  // The client completes its own commands and @mentions.
  if (!session.subscriptions.completesPrompts || /^[@/]/.test(event.token)) return result;
  const rows = await session.call("complete", { token: event.token }).catch(() => []);
  return {
    suggestions: [...result.suggestions, ...rows.map(({ text, description }) => ({ text, description }))],
  };
}
