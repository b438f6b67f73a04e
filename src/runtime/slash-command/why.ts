import { type Config, hasHandler, rulesOn } from "../../engine/config";
import { type Change, type ChangedText, changedTextOf, explain } from "../../engine/review/changes";
import { review } from "../../engine/review/review";
import { oneLine, quote } from "../../engine/text/quote";
import { OFFLINE_CONTEXT } from "../offline-context";
import type { LastReply } from "../protocol/slash-command";

const LONGEST_ORIGINAL = 8000;
const DEEDS = {
  fix: "made a change",
  redraft: "asked for a new draft",
  block: "withheld the text",
  warn: "warned",
};

/** What the rules did to each text of the last reply, and the text as the model wrote it. */
export async function describeChanges(reply: LastReply | undefined, config: Config): Promise<string[]> {
  if (!reply)
    return ['There has been no reply since Copydesk was loaded. "copydesk log" lists earlier changes.'];
  const texts = [...reply.changes, ...(await changesOfInterrupted(reply.interrupted, config))];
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

async function changesOfInterrupted(text: string | undefined, config: Config): Promise<ChangedText[]> {
  if (text === undefined) return [];
  const fixing = rulesOn(config, "response").filter(
    ({ kind, action }) => kind === "finder" && action === "fix",
  );
  const verdict = await review(text, fixing, { ...OFFLINE_CONTEXT, isLast: false, isUnfinished: true });
  const changed = changedTextOf("response", verdict);
  return changed ? [changed] : [];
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
