import { type Deadline, timeAllowedFor } from "../deadline";
import { LIMITS, tooLarge } from "../limits";
import type { Settings } from "../rules/schema";
import { applyEdits, type Edit } from "../text/edit";
import { Draft } from "../text/passage";
import type { Dictionary } from "./dictionary";
import { estimateTokens, formatTokens } from "./tokens";
import { findTypos } from "./typos";

/** The help on offer for one state of a prompt. */
export interface Assistance {
  /** Such as "~12 tokens". */
  readonly meter?: string;
  readonly rewrite?: Rewrite;
}

export interface Rewrite {
  /** The whole new buffer. */
  readonly text: string;
  /** The same as small edits, which leave the cursor where it is. */
  readonly edits: readonly Edit[];
  readonly annotation: string;
}

export interface AssistPorts {
  readonly dictionary: () => Promise<Dictionary>;
  readonly deadline: Deadline;
}

/** Past this size a prompt is mostly pasted material, whose spelling is not the typist's concern. */
const LONGEST_SPELLED = 100_000;

export async function assist(
  input: string,
  options: Settings["assist"],
  ports: AssistPorts,
): Promise<Assistance> {
  if (input.length > LIMITS.text) throw tooLarge("The prompt", LIMITS.text);
  const spells = options.spelling && input.length <= LONGEST_SPELLED;
  return {
    meter: options.tokens ? formatTokens(await estimateTokens(input)) : undefined,
    rewrite: spells ? await respell(input, options.words ?? [], ports) : undefined,
  };
}

async function respell(
  input: string,
  ownWords: readonly string[],
  ports: AssistPorts,
): Promise<Rewrite | undefined> {
  const dictionary = await ports.dictionary();
  const edits = ports.deadline(timeAllowedFor(input), () =>
    findTypos(new Draft(input).passage("prose"), dictionary, ownWords),
  );
  if (edits.length === 0) return undefined;
  const meant = [...new Set(edits.map(({ text }) => text))];
  return { text: applyEdits(input, edits), edits, annotation: `Did you mean: ${meant.join(", ")}?` };
}
