import { replaceTerms } from "../engine/checks/words";
import type { Document } from "../engine/document/document";
import type { Edit } from "../engine/text/edit";
import { overlapping, slice } from "../engine/text/range";
import type { AssistPorts, AssistRequest } from "./assist";
import { completions, tokenBefore } from "./completion";
import type { Dictionary } from "./dictionary";
import type { History } from "./history";
import { ownProse } from "./own-prose";
import { ANSWER_LIMIT_MS } from "./scheduler";
import { type Change, corrections, type Suggestion, withoutOverlaps } from "./suggestion";
import { findUntidy } from "./tidying";
import { findTypos, type Typo } from "./typos";

type SuggestRequest = Omit<AssistRequest, "handlers" | "warnsOfSecrets">;
type SuggestPorts = Omit<AssistPorts, "runHandler" | "meter" | "after" | "log">;

/** Past this size a prompt is mostly pasted material, and only counted. */
const LONGEST_REWORDED = 100_000;
const MOST_CHANGES = 30;

/** Esc on one suggestion of these kinds dismisses the kind. */
const KEYS = { history: "history", tidying: "tidying" };
const FROM_HISTORY = "From your history";

/** The one suggestion for a prompt: corrections, else a continuation, else tidying, else an earlier prompt. */
export async function suggest(request: SuggestRequest, ports: SuggestPorts): Promise<Suggestion | undefined> {
  const { input, cursor, options, untyped, dismissed = [] } = request;
  const isOffered = ({ key }: Change): boolean => !dismissed.includes(key);
  const usesHistory = options.history === true || options.predict === true;
  const history =
    usesHistory && cursor === input.length && !dismissed.includes(KEYS.history)
      ? await ports.history()
      : undefined;
  const continuation = await continuationFor(request, ports, history);

  const rewords = Boolean(options.spelling) || Boolean(options.normalize) || options.expand !== undefined;
  const prose =
    rewords && input.length <= LONGEST_REWORDED
      ? ports.deadline(ANSWER_LIMIT_MS, () => ownProse(input, untyped))
      : undefined;
  // A word that is about to be completed is unfinished, and no typo.
  const completesWord = /^\S/.test(continuation?.changes[0]?.text ?? "");
  const fixes = (prose ? await correctionsIn(prose, request, ports) : []).filter(
    (change) => isOffered(change) && !(completesWord && change.typo && change.end === cursor),
  );
  if (fixes.length > 0) return corrections(fixes);
  if (continuation) return continuation;

  const untidy = prose && options.normalize && !dismissed.includes(KEYS.tidying) ? findUntidy(prose) : [];
  if (untidy.length > 0) {
    const changes = withoutOverlaps(untidy.slice(0, MOST_CHANGES)).map((edit) => ({
      ...edit,
      key: KEYS.tidying,
    }));
    return { kind: "tidying", changes, annotation: "Tidy up" };
  }
  return history && options.history ? recalled(request, ports, history) : undefined;
}

async function continuationFor(
  request: SuggestRequest,
  ports: SuggestPorts,
  history?: History,
): Promise<Suggestion | undefined> {
  const { input, cursor, options, project, untyped = [] } = request;
  // The last word of a paste is finished, however it looks.
  const endsInPaste = overlapping(untyped, { start: cursor - 1, end: cursor }).length > 0;
  if (endsInPaste) return undefined;
  const fromHistory = (text: string | undefined): Suggestion | undefined =>
    text
      ? {
          kind: "history",
          changes: [{ start: cursor, end: cursor, text, key: KEYS.history }],
          annotation: FROM_HISTORY,
        }
      : undefined;
  return (
    fromHistory(options.history ? history?.continuation(input, project) : undefined) ??
    (await completed(request, ports)) ??
    fromHistory(options.predict ? history?.prediction(input) : undefined)
  );
}

async function completed(
  { input, cursor, options, dismissed = [] }: SuggestRequest,
  ports: SuggestPorts,
): Promise<Suggestion | undefined> {
  if (!options.complete || /^\S/.test(input.slice(cursor, cursor + 1))) return undefined;
  const token = tokenBefore(input, cursor);
  const start = cursor - token.length;
  const key = `completion at ${start}`;
  if (dismissed.includes(key)) return undefined;
  const rows = await completions(token, options, ports);
  const longer = rows.find(({ text }) => text.startsWith(token));
  // Only a mention, which plainly asks for a file, is replaced by a name that starts differently.
  const other = /^@./.test(token) && rows[0]?.kind === "path" ? rows[0] : undefined;
  const edit: Edit | undefined = longer
    ? { start: cursor, end: cursor, text: longer.text.slice(token.length) }
    : other && { start, end: cursor, text: other.text };
  return edit && { kind: "completion", changes: [{ ...edit, key }] };
}

async function correctionsIn(
  prose: Document,
  request: SuggestRequest,
  ports: SuggestPorts,
): Promise<Change[]> {
  const { input, options } = request;
  const keyOf = (edit: Edit): string => `word ${slice(input, edit).toLowerCase()}`;
  const expansions = (options.expand ? replaceTerms(options.expand)(prose) : [])
    .flatMap((hit) => hit.edits ?? [])
    .filter((edit) => slice(input, edit) !== edit.text)
    .slice(0, MOST_CHANGES);
  const typos = options.spelling ? await typosIn(prose, request, ports) : [];
  return withoutOverlaps<Change>([
    ...expansions.map((edit) => ({ ...edit, key: keyOf(edit) })),
    ...typos.map(({ start, end, text }) => {
      const edit = { start, end, text };
      return { ...edit, key: keyOf(edit), typo: slice(input, edit) };
    }),
  ]);
}

/** The project and the history are read only once there is a word to look for in them. */
async function typosIn(prose: Document, request: SuggestRequest, ports: SuggestPorts): Promise<Typo[]> {
  const { words = [], language, history } = request.options;
  const dictionary = await ports.dictionary();
  const typos = ports
    .deadline(ANSWER_LIMIT_MS, () => findTypos(prose, dictionary, words, language))
    .filter((typo) => !isUnfinished(typo, request.cursor, dictionary));
  if (typos.length === 0) return [];
  const [project, past] = await Promise.all([
    ports.projectWords(),
    history === false ? undefined : ports.history(),
  ]);
  const isName = ({ typed }: Typo): boolean => project.names.count(typed) > 0 && !dictionary.has(typed);
  return typos.filter(
    (typo) => !isName(typo) && !project.contents.vouchesFor(typo) && !past?.vocabulary().vouchesFor(typo),
  );
}

/** The pause came in the middle of a word, and the correction would turn it into another one. */
function isUnfinished({ typed, text, end }: Typo, cursor: number, dictionary: Dictionary): boolean {
  return end === cursor && !text.toLowerCase().startsWith(typed) && dictionary.startsCommonWord(typed);
}

/** An earlier prompt takes the place only of a few keywords, the last of which is not yet a word. */
async function recalled(
  { input, untyped = [] }: SuggestRequest,
  ports: SuggestPorts,
  history: History,
): Promise<Suggestion | undefined> {
  const text = untyped.length === 0 ? history.recall(input) : undefined;
  const lastWord = input.toLowerCase().split(" ").at(-1) ?? "";
  if (!text || history.vocabulary().count(lastWord) > 0 || (await ports.dictionary()).has(lastWord))
    return undefined;
  const changes = [{ start: 0, end: input.length, text, key: KEYS.history }];
  return { kind: "history", changes, annotation: FROM_HISTORY };
}
