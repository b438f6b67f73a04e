import { DEFAULT_MASK } from "../checks/default-mask";
import type { Rule } from "../rule";
import type { ReviewContext } from "./context";
import { reviewOn } from "./review";
import { cutInTime, mustHold, remainder } from "./stream";
import { isBlocked, untouched, type Verdict } from "./verdict";
import { blockNotice } from "./wording";

// A message that reaches the screen piece by piece, in calls that overlap. Each call quickly works out how
// far the screen will get, and passes that on. The reviews then need not wait for each other.

/** How far a message has come on the screen. */
export interface Displayed {
  /** All the pieces so far. */
  readonly text: string;
  /** How much of them goes to the screen. */
  readonly cut: number;
}

const BASE64_LINE = /^([ \t>]*)(?:[A-Za-z0-9+/]{20,}={0,2}|[A-Za-z0-9+/]+={1,2})(?=[ \t]*$)/gm;

export const NOTHING_DISPLAYED: Displayed = { text: "", cut: 0 };

/** The screen waits for no judge, and for no session that could not change it. Only a message that comes whole can be taken for a turn's last. */
export function screenRules(rules: readonly Rule[], isWhole: boolean): Rule[] {
  return rules.filter(
    ({ kind, isForLastMessage, needs, action }) =>
      kind !== "judge" &&
      (isWhole || !isForLastMessage) &&
      (needs.length === 0 || action === "fix" || action === "block"),
  );
}

/** For a piece whose predecessors are lost: a line of Base64 may be from the middle of a private key. */
export function outOfContext(piece: string, rules: readonly Rule[]): string {
  const guard = rules.find(
    ({ unfinishedAt, isGuard, onError }) => unfinishedAt && isGuard && onError === "block",
  );
  return guard
    ? piece.replace(BASE64_LINE, (_, indent: string) => indent + (guard.mask ?? DEFAULT_MASK))
    : piece;
}

export function withPiece(
  before: Displayed,
  piece: string,
  isFinal: boolean,
  rules: readonly Rule[],
  context: ReviewContext,
): Displayed {
  const text = before.text + piece;
  if (isFinal) return { text, cut: text.length };
  const holds = mustHold(rules.filter(({ action }) => action === "fix" || action === "block"));
  return {
    text,
    cut: Math.max(before.cut, holds ? 0 : (cutInTime(text, rules, context, { byLine: true })?.cut ?? 0)),
  };
}

/** What to show between two states, and the verdict on all that is shown by then. */
export async function displayPiece(
  from: Displayed,
  to: Displayed,
  rules: readonly Rule[],
  context: ReviewContext,
): Promise<{ shown: string; verdict: Verdict }> {
  const upTo = async ({ text, cut }: Displayed): Promise<Verdict> =>
    cut === 0 ? untouched("") : reviewOn("display", text.slice(0, cut), rules, context);
  const verdict = await upTo(to);
  if (to.cut === from.cut) return { shown: "", verdict };
  const before = await upTo(from);
  if (isBlocked(verdict)) return { shown: isBlocked(before) ? "" : blockNotice(verdict), verdict };
  return { shown: remainder(verdict, { cut: from.cut, released: before.text }), verdict };
}
