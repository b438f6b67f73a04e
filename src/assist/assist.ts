import type { AssistOptions } from "../config/schema/assist";
import { DEFAULT_MASK } from "../engine/checks/default-mask";
import { maskHits } from "../engine/checks/masking";
import { findSecrets } from "../engine/checks/secrets";
import type { Deadline } from "../engine/deadline";
import { plainDocument, SourceText } from "../engine/document/document";
import { type Handler, handlerName, type HandlerResult, type RunHandler } from "../engine/handlers/handler";
import { LIMITS, tooLarge } from "../engine/limits";
import { editBetween } from "../engine/text/edit";
import type { Range } from "../engine/text/range";
import { completions, type CompletionSources, tokenBefore } from "./completion";
import type { Dictionary } from "./dictionary";
import type { History } from "./history";
import type { Meter, MeterRequest, TokenMeter } from "./meter";
import { combine, corrections, expansions, type Rewrite, type RewriteKind, tidying } from "./rewrite";
import { type After, ANSWER_LIMIT_MS, withinLimit } from "./scheduler";
import { findTypos } from "./typos";

/** The help on offer for one state of a prompt. It has a rewrite or a continuation, never both. */
export interface Assistance {
  readonly meter?: Meter;
  readonly secrets: readonly (Range & { readonly message: string })[];
  readonly rewrite?: Rewrite;
  /** Text to put at the cursor. */
  readonly continuation?: string;
  /** The annotations of users' handlers. */
  readonly notes: readonly string[];
}

/** One state of a prompt, and the help that is switched on for it. */
export interface AssistRequest extends Pick<MeterRequest, "input" | "pasted" | "context"> {
  readonly cursor: number;
  readonly options: AssistOptions;
  readonly project: string;
  readonly handlers: readonly Handler[];
}

/** What typing help needs from outside. */
export interface AssistPorts extends CompletionSources {
  readonly deadline: Deadline;
  readonly runHandler: RunHandler;
  readonly meter: () => Promise<TokenMeter>;
  readonly dictionary: () => Promise<Dictionary>;
  readonly history: () => Promise<History>;
  readonly after: After;
  readonly log: (cause: unknown) => void;
}

/** Past this size a prompt is mostly pasted material, whose wording is not the typingHelp's concern. */
const LONGEST_REWORDED = 100_000;

export async function assist(request: AssistRequest, ports: AssistPorts): Promise<Assistance> {
  const { input, cursor, options } = request;
  if (input.length > LIMITS.text) throw tooLarge("The prompt", LIMITS.text);
  const counts = options.tokens === true || options.budget !== undefined;
  const [meter, dictionary, history] = await Promise.all([
    counts ? ports.meter() : undefined,
    options.spelling ? ports.dictionary() : undefined,
    options.history === true || options.predict ? ports.history() : undefined,
  ]);

  const measured =
    meter &&
    (await withinLimit(
      "The token count",
      () => meter.measure({ ...request, budget: options.budget }),
      ports,
    ));
  const secrets = counts
    ? await withinLimit(
        "The search for secrets",
        () => ports.deadline(ANSWER_LIMIT_MS, () => secretsIn(input)),
        ports,
      )
    : [];
  const own = await withinLimit("The suggestion", () => suggest(request, ports, dictionary, history), ports);
  const answers = await Promise.all(request.handlers.map((handler) => ask(handler, request, ports)));

  const suggested = answers.find(({ text }) => text !== undefined && text !== input)?.text;
  const notes = answers.flatMap(({ annotation }) => (annotation ? [annotation] : []));
  return {
    meter: measured,
    secrets: secrets ?? [],
    notes,
    ...(typeof suggested === "string" ? offer(input, cursor, suggested, "handler") : own),
  };
}

function secretsIn(input: string): Assistance["secrets"] {
  return maskHits(plainDocument(input), findSecrets(input), DEFAULT_MASK).map(({ start, end, message }) => ({
    start,
    end,
    message,
  }));
}

/** The handler's own timeout keeps the limit, and starts once a module has loaded. */
async function ask(
  handler: Handler,
  { input, cursor }: AssistRequest,
  ports: AssistPorts,
): Promise<HandlerResult> {
  const timeout = Math.min(handler.timeout, ANSWER_LIMIT_MS / 1000);
  const result = await ports.runHandler({ ...handler, timeout }, { text: input, cursor });
  if (result.failure) ports.log(`${handlerName(handler)} was dropped: ${result.failure}`);
  return result;
}

type Offer = Pick<Assistance, "rewrite" | "continuation">;

/** A new buffer that only adds at the cursor can be shown as ghost text. */
function offer(input: string, cursor: number, text: string, kind: RewriteKind, annotation?: string): Offer {
  const [head, tail] = [input.slice(0, cursor), input.slice(cursor)];
  const onlyAdds = text.length > input.length && text.startsWith(head) && text.endsWith(tail);
  return onlyAdds
    ? { continuation: text.slice(cursor, text.length - tail.length) }
    : { rewrite: { text, edits: [editBetween(input, text)], kind, annotation } };
}

async function suggest(
  request: AssistRequest,
  ports: AssistPorts,
  dictionary?: Dictionary,
  history?: History,
): Promise<Offer> {
  const { input, cursor, options, project } = request;
  const isAtEnd = cursor === input.length;
  const token = tokenBefore(input, cursor);
  const rows =
    options.complete && !/^\S/.test(input.slice(cursor, cursor + 1))
      ? await completions(token, options, ports)
      : [];
  const continuation =
    (options.history && isAtEnd ? history?.continuation(input, project) : undefined) ??
    rows.find(({ text }) => text.startsWith(token))?.text.slice(token.length) ??
    (options.predict && isAtEnd ? history?.prediction(input) : undefined);

  // A word that is about to be completed is unfinished, and no typo.
  const rewrite = reword(request, ports, dictionary, /^\S/.test(continuation ?? "") ? cursor : undefined);
  if (rewrite ?? continuation) return rewrite ? { rewrite } : { continuation };
  const recalled = options.history && isAtEnd ? history?.recall(input) : undefined;
  return recalled ? offer(input, cursor, recalled, "history", "From your history") : {};
}

function reword(
  { input, options }: AssistRequest,
  ports: AssistPorts,
  dictionary?: Dictionary,
  unfinishedAt?: number,
): Rewrite | undefined {
  const { expand, normalize, words = [], language } = options;
  if (input.length > LONGEST_REWORDED || !(dictionary ?? expand ?? normalize)) return undefined;
  return ports.deadline(ANSWER_LIMIT_MS, () => {
    const document = new SourceText(input).document("prose");
    const typos = dictionary
      ? findTypos(document, dictionary, words, language).filter(({ end }) => end !== unfinishedAt)
      : [];
    return combine(input, [
      ...(expand ? [expansions(document, expand)] : []),
      corrections(typos),
      ...(normalize ? [tidying(document)] : []),
    ]);
  });
}

/** The whole new buffer, if there is a suggestion. */
export function suggestedText(
  { rewrite, continuation }: Assistance,
  input: string,
  cursor: number,
): string | undefined {
  return rewrite?.text ?? (continuation && input.slice(0, cursor) + continuation + input.slice(cursor));
}

export function annotationOf({ meter, secrets, rewrite, notes }: Assistance): string {
  return [meter?.label, meter?.warning, secrets[0]?.message, rewrite?.annotation, ...notes]
    .filter(Boolean)
    .join(" · ");
}
