import { type Config, hasHandler } from "../../engine/config";
import { type Change, type ChangedText, explain } from "../../engine/review/changes";
import { oneLine, quote } from "../../engine/text/quote";
import { OFFLINE_CONTEXT } from "../offline-context";

const LONGEST_ORIGINAL = 8000;
const DEEDS = {
  fix: "made a change",
  redraft: "asked for a new draft",
  block: "withheld the text",
  warn: "warned",
};

/** What the rules did to each text of the last reply, and the text as the model wrote it. */
export async function describeChanges(texts: readonly ChangedText[], config: Config): Promise<string[]> {
  if (texts.length === 0) return ["Copydesk changed nothing in the last reply."];
  // A handler may have masked a part of one text while it reviewed another.
  const hasHandlers = hasHandler(config, "PreResponse", "PreResponseChunk", "MessageDisplay");
  const lines: string[] = [];
  for (const [i, text] of texts.entries()) {
    const { changes, unlisted, original } = await explain(text, config.rules, OFFLINE_CONTEXT);
    lines.push(
      texts.length === 1 ? "Changes to the last reply:" : `Changes to text ${i + 1} of ${texts.length}:`,
      ...new Set(changes.map((change) => `  ${describeChange(change)}`)),
      ...(unlisted > 0 ? [`  And ${unlisted} more.`] : []),
      ...(original === undefined || hasHandlers
        ? ["The original is not shown, because it may hold a secret."]
        : [
            original === text.original ? "The original:" : "The original, with secrets masked:",
            ...quoted(original),
          ]),
    );
  }
  return lines;
}

function describeChange({ rule, action, message, fix }: Change): string {
  const name = oneLine(rule);
  if (fix?.to.trim() === "") return `${name} removed ${quote(fix.from)}.`;
  if (fix?.from === "") return `${name} added ${quote(fix.to.trim())}.`;
  if (fix) return `${name} changed ${quote(fix.from)} to ${quote(fix.to)}.`;
  const deed = DEEDS[action];
  return message === undefined ? `${name} ${deed}.` : `${name} ${deed}. ${oneLine(message)}`;
}

/** Indented, and with no control character that a terminal would act on. */
function quoted(text: string): string[] {
  const rest = text.length - LONGEST_ORIGINAL;
  const lines = text.slice(0, LONGEST_ORIGINAL).trimEnd().split(/\r?\n/);
  return [
    ...lines.map((line) => `  │ ${line.replace(/\S.*/s, oneLine).replace(/[^\S ]/g, " ")}`),
    ...(rest > 0 ? [`  And ${rest} more characters.`] : []),
  ];
}
