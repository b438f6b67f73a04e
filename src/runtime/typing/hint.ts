import { annotationOf, type Assistance, suggestedText } from "../../assist/assist";
import { tokenBefore } from "../../assist/completion";
import { actionOf, changeNear, narrowed, type Suggestion } from "../../assist/suggestion";
import { oneLine, quote } from "../../engine/text/quote";
import type { Range } from "../../engine/text/range";
import type { Hint, Offer, TypingRequest } from "../protocol/typing";

/** A tall prompt scrolls in its box, so Tab changes only what is this near the cursor. */
const IN_SIGHT = { characters: 1000, lines: 8, changes: 8 };

/** The help for a prompt, as a terminal's prompt box shows it. */
export function hintFor(help: Assistance, typed: TypingRequest): Hint {
  const { meter, secrets, suggestion, notes } = help;
  if (!typed.untyped) return hintForEarlierMod(help, typed);
  return {
    info: lineOf([meter?.label, ...(meter?.remarks ?? []), ...notes]),
    status: lineOf([meter?.warning, secrets[0]?.message]),
    underlines: secrets.map(({ start, end }) => ({ start, end })),
    offer: suggestion && !opensMenu(typed) ? offerOf(suggestion, typed) : undefined,
  };
}

/** A session that started before an update still runs the earlier mod. It has one line, and does not report pastes. */
function hintForEarlierMod(help: Assistance, { input, cursor }: TypingRequest): Hint {
  const text = suggestedText(help, input);
  return {
    status: lineOf([annotationOf(help), text !== undefined && `Tab: ${quote(text)}`]),
    underlines: [...(help.suggestion?.changes ?? []), ...help.secrets].map(({ start, end }) => ({
      start,
      end,
    })),
    suggestion:
      text === undefined ? undefined : { text, cursor: Math.max(0, cursor + text.length - input.length) },
  };
}

function lineOf(parts: readonly (string | false | undefined)[]): string | undefined {
  return oneLine(parts.filter(Boolean).join(" · ")) || undefined;
}

/** The client's own menu of files or commands has the Tab key then. */
function opensMenu({ input, cursor }: TypingRequest): boolean {
  const token = tokenBefore(input, cursor);
  return token.startsWith("@") || (token.startsWith("/") && token.length === cursor);
}

function offerOf(whole: Suggestion, { input, cursor }: TypingRequest): Offer | undefined {
  const isInSight = ({ start, end }: Range): boolean => {
    const between = input.slice(Math.min(cursor, end), Math.max(cursor, start));
    return between.length <= IN_SIGHT.characters && between.split("\n").length <= IN_SIGHT.lines;
  };
  const suggestion = narrowed(whole, whole.changes.filter(isInSight).slice(-IN_SIGHT.changes));
  if (!suggestion) return undefined;
  const { changes, annotation, kind } = suggestion;
  const nearest = changeNear(changes, cursor);
  const alone =
    nearest && (kind === "tidying" ? "the nearest" : quote(input.slice(nearest.start, nearest.end)));
  const label = lineOf([
    kind !== "tidying" && annotation,
    `Tab: ${actionOf(suggestion)}`,
    changes.length > 1 && `Ctrl+X F: only ${alone ?? ""}`,
    nearest?.typo && `Ctrl+X W: add ${quote(nearest.typo)} to my words`,
    "Esc: dismiss",
  ]);
  return { label: label ?? "", changes, nearest };
}
