import { hasSeenFileName, hasSeenUrl } from "../../session/mentions";
import { quote } from "../../text/quote";
import { byPosition } from "../../text/range";
import { type CheckContext, defineCheck, type Hit, neverFixes } from "../check";
import { fileNamesIn, mayPoint, type Pointer, pointersIn } from "./pointers";

/** The end of a range is often a round number just past the end of the file. */
const SLACK_OF_A_RANGE = 10;

export const references = defineCheck({
  kind: "finder",
  name: "references",
  description: "Files and lines that do not exist, and URLs that the session has not seen.",
  options: {},
  defaults: { retry: "turn" },
  needs: () => ["session", "disk"],
  mayFind: mayPoint,
  filesIn: fileNamesIn,
  cannotFix: neverFixes,
  brief: () => "Point only at files, lines and URLs that you have seen in this session.",
  compile: () => (document, context) =>
    pointersIn(document)
      // A plan names the files that it would add.
      .filter((pointer) => !context.isProposal || "url" in pointer || pointer.line !== undefined)
      .sort(byPosition)
      .flatMap((pointer): Hit[] => {
        const fault = faultOf(pointer, context);
        const advice =
          "url" in pointer ? "Fetch it, or leave it out." : "Look it up and correct it, or leave it out.";
        return fault ? [{ start: pointer.start, end: pointer.end, message: `${fault} ${advice}` }] : [];
      }),
});

/** Undefined if it is there, or if neither the disk nor the record can tell. The network is never asked. */
function faultOf(pointer: Pointer, context: CheckContext): string | undefined {
  const { session, files, isUnfinished } = context;
  if ("path" in pointer) {
    // It may have been deleted since, or lie in another repository.
    const isElsewhere = files?.[pointer.path]?.exists === false && hasSeenFileName(session, pointer.path);
    return isElsewhere ? undefined : diskFaultOf(pointer, context);
  }
  const isRecordWhole = session.steps.length > 0 && session.steps.every(({ kind }) => kind !== "gap");
  const isUnseen = (isUnfinished === true || isRecordWhole) && !hasSeenUrl(session, pointer.url);
  return isUnseen ? `The URL ${quote(pointer.url)} has not come up in this session.` : undefined;
}

export function diskFaultOf(
  { path, line: firstLine = 0, lastLine }: Extract<Pointer, { path: string }>,
  { files }: CheckContext,
): string | undefined {
  const { exists = true, lines = Infinity } = files?.[path] ?? {};
  if (!exists) return `The file ${quote(path)} does not exist.`;
  const line = lastLine > lines + SLACK_OF_A_RANGE ? lastLine : firstLine;
  return line > lines
    ? `${quote(path)} has only ${lines} ${lines === 1 ? "line" : "lines"}, so there is no line ${line}.`
    : undefined;
}
