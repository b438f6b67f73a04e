import type { Statement } from "../statements";
import { bare, CROSS, HAS_MOOD, TICK } from "./marks";
import { NEVER, whole } from "./phrases";
import { verbAndRest } from "./verbs";

const BAD_COLUMN = whole`(?:${NEVER}|not)(?: (?:use|run|say|do|write))?(?: this)?|instead of|forbidden|banned|prohibited|wrong|bad|incorrect`;
const GOOD_COLUMN = whole`(?:always |do )?(?:use|run|say|write|do|prefer(?:red)?)(?: this)?(?: instead)?|instead|always|replacement|alternative|right|good|correct`;

/** A row under "Don't" and "Use" becomes "never X; use Y". In other tables the cells are read as clauses. */
export function sentenceOfRow(cells: NonNullable<Statement["cells"]>, title = ""): string {
  const under = (column: RegExp, symbol: RegExp): readonly [string, string] | undefined =>
    cells.find(([header, text]) => /\w/.test(text) && (column.test(bare(header)) || symbol.test(header)));
  const [bad, good] = [under(BAD_COLUMN, CROSS), under(GOOD_COLUMN, TICK)];
  if (!bad) return cells.flatMap(([, text]) => text || []).join(" - ");
  if (HAS_MOOD.test(bad[1])) return bad[1];
  const isWording = [title, ...cells.map(([header]) => header)].some((each) =>
    /\b(?:say|write|words?|wording|terms?|terminology|phrases?|vocabulary)\b/i.test(each),
  );
  const quoted = (text: string): string => (isWording && !/["`]/.test(text) ? `"${text}"` : text);
  if (good && !verbAndRest(bad[1])[0])
    return `use ${quoted(good[1].replace(/^use /i, ""))} instead of ${quoted(bad[1])}`;
  return `never ${isWording ? "say " : ""}${quoted(bad[1])}`;
}
