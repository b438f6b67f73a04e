import type { AssistOptions } from "../config/schema/assist";
import { DEFAULT_MASK } from "../engine/checks/default-mask";
import { maskHits } from "../engine/checks/masking";
import { findSecrets } from "../engine/checks/secrets";
import type { Deadline } from "../engine/deadline";
import { plainDocument } from "../engine/document/document";
import { type Handler, handlerName, type HandlerResult, type RunHandler } from "../engine/handlers/handler";
import { LIMITS, tooLarge } from "../engine/limits";
import { applyEdits, type Edit, editBetween } from "../engine/text/edit";
import type { Range } from "../engine/text/range";
import { type CompletionSources, isShellCommand } from "./completion";
import type { Dictionary } from "./dictionary";
import type { History } from "./history";
import type { Meter, MeterRequest, TokenMeter } from "./meter";
import { type After, ANSWER_LIMIT_MS, withinLimit } from "./scheduler";
import { suggest } from "./suggest";
import type { Suggestion } from "./suggestion";
import type { ProjectWords } from "./vocabulary";

/** The help on offer for one state of a prompt. */
export interface Assistance {
  readonly meter?: Meter;
  readonly secrets: readonly (Range & { readonly message: string })[];
  readonly suggestion?: Suggestion;
  /** The annotations of users' handlers. */
  readonly notes: readonly string[];
}

/** One state of a prompt. */
export interface PromptState extends Pick<MeterRequest, "input" | "pasted" | "context"> {
  readonly cursor: number;
  /** What was pasted, or got there unseen, in order. No suggestion changes it. */
  readonly untyped?: readonly Range[];
  /** The keys of the changes that Esc has dismissed. */
  readonly dismissed?: readonly string[];
  /** The prompt box is in shell mode, where its text lacks the "!". */
  readonly isShellMode?: boolean;
}

/** A prompt, and the help that is switched on for it. */
export interface AssistRequest extends PromptState {
  readonly options: AssistOptions;
  readonly warnsOfSecrets: boolean;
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
  readonly projectWords: () => Promise<ProjectWords>;
  readonly after: After;
  readonly log: (cause: unknown) => void;
}

export async function assist(request: AssistRequest, ports: AssistPorts): Promise<Assistance> {
  const { input, options } = request;
  if (input.length > LIMITS.text) throw tooLarge("The prompt", LIMITS.text);
  const counter = options.tokens === true || options.budget !== undefined ? await ports.meter() : undefined;
  const meter =
    counter &&
    (await withinLimit(
      "The token count",
      () => counter.measure({ ...request, budget: options.budget }),
      ports,
    ));
  const secrets = request.warnsOfSecrets
    ? await withinLimit(
        "The search for secrets",
        () => ports.deadline(ANSWER_LIMIT_MS, () => secretsIn(input)),
        ports,
      )
    : [];

  const suggests = !request.isShellMode && !isShellCommand(input);
  const own = suggests ? await suggest(request, ports).catch(ports.log) : undefined;
  const answers = await Promise.all(request.handlers.map((handler) => ask(handler, request, ports)));
  return {
    meter,
    secrets: secrets ?? [],
    suggestion: (suggests ? handlersSuggestion(answers, request) : undefined) ?? own ?? undefined,
    notes: answers.flatMap(({ annotation }) => (annotation ? [annotation] : [])),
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

function handlersSuggestion(
  answers: readonly HandlerResult[],
  { input, cursor, dismissed = [] }: AssistRequest,
): Suggestion | undefined {
  const text = answers.find((answer) => answer.text !== undefined && answer.text !== input)?.text;
  if (typeof text !== "string") return undefined;
  const edit = editTo(text, input, cursor);
  const key = `handler ${edit.text}`;
  return dismissed.includes(key) ? undefined : { kind: "handler", changes: [{ ...edit, key }] };
}

/** An insertion at the cursor if that is all, which can be ghost text. Else whole words, which can be read. */
function editTo(text: string, input: string, cursor: number): Edit {
  const [head, tail] = [input.slice(0, cursor), input.slice(cursor)];
  if (text.length > input.length && text.startsWith(head) && text.endsWith(tail))
    return { start: cursor, end: cursor, text: text.slice(cursor, text.length - tail.length) };
  let { start, end } = editBetween(input, text);
  while (/\w/.test(input.charAt(start - 1))) start--;
  while (/\w/.test(input.charAt(end))) end++;
  return { start, end, text: text.slice(start, text.length - (input.length - end)) };
}

/** The whole new buffer, if there is a suggestion. */
export function suggestedText({ suggestion }: Assistance, input: string): string | undefined {
  return suggestion && applyEdits(input, suggestion.changes);
}

export function annotationOf({ meter, secrets, suggestion, notes }: Assistance): string {
  return [
    meter?.label,
    ...(meter?.remarks ?? []),
    meter?.warning,
    secrets[0]?.message,
    suggestion?.annotation,
    ...notes,
  ]
    .filter(Boolean)
    .join(" · ");
}
