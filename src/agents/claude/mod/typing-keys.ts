import type { Change } from "../../../assist/suggestion";
import { messageOf } from "../../../engine/limits";
import { applyEdits, OffsetMap } from "../../../engine/text/edit";
import { quote } from "../../../engine/text/quote";
import { untypedAfter } from "../../../engine/text/untyped";
import type { KeyPress, Next } from "./api";
import type { Session } from "./session";
import { askForHelp, setDraft } from "./typing";
import type { Draft } from "./typing-state";
import { showHint } from "./typing-view";

/** Takes a key only when a suggestion is showing for exactly what is in the box, and no menu wants the key. */
export async function onKey(session: Session, key: KeyPress, next: Next<KeyPress, object>): Promise<object> {
  const action = key.action?.startsWith("autocomplete:") ? undefined : actionFor(session, key);
  // Esc goes on to the client too, where it may stop a turn or leave Vim's insert mode.
  if (key.key === "escape") dismiss(session);
  if (!action || (await session.client.prompt.read()).text !== session.memory.typing.draft.text)
    return next(key);
  action();
  return {};
}

function actionFor(session: Session, { key, shift, action }: KeyPress): (() => void) | undefined {
  const { hint, accepted, draft } = session.memory.typing;
  const { changes, nearest } = hint.offer ?? {};
  const last = accepted.at(-1);
  const word = nearest?.typo;
  if (key === "tab" && !shift && changes) return () => accept(session, changes);
  if (key === "ctrl+x f" && nearest) return () => accept(session, [nearest]);
  if (key === "ctrl+x w" && word) return () => void addWord(session, word);
  // The client's own undo would go back to its last pause, and lose what was typed since.
  if (action === "chat:undo" && last?.after === draft.text) return () => undo(session, last.before);
  return undefined;
}

function accept(session: Session, changes: readonly Change[]): void {
  const { draft, accepted } = session.memory.typing;
  const text = applyEdits(draft.text, changes);
  const { start: cursor } = new OffsetMap(changes).forward({ start: draft.cursor, end: draft.cursor });
  const untyped = changes.reduceRight((ranges, change) => untypedAfter(ranges, change, true), draft.untyped);
  accepted.push({ before: draft, after: text });
  fill(session, { text, cursor, untyped });
}

function undo(session: Session, before: Draft): void {
  session.memory.typing.accepted.pop();
  fill(session, before);
}

function fill(session: Session, draft: Draft): void {
  setDraft(session, draft);
  void session.client.prompt.fill({ text: draft.text, cursor: draft.cursor });
}

function dismiss(session: Session): void {
  const { hint, dismissed } = session.memory.typing;
  if (!hint.offer) return;
  dismissed.push(...hint.offer.changes.map(({ key }) => key));
  showHint(session, { ...hint, offer: undefined });
}

async function addWord(session: Session, word: string): Promise<void> {
  try {
    await session.call("add-word", { word });
    session.tell([`Added ${quote(word)} to your words.`]);
    askForHelp(session);
  } catch (error) {
    session.tell([messageOf(error)]);
  }
}
