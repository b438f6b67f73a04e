import { DIST } from "../scripts/paths";
import { History } from "../src/assist/history";
import { isShellCommand } from "../src/assist/completion";
import { suggest } from "../src/assist/suggest";
import { Vocabulary } from "../src/assist/vocabulary";
import { oneLine } from "../src/engine/text/quote";
import { loadDictionary } from "../src/runtime/typing/sources";
import { realPromptsIn } from "./support/real-prompts";

const CONTEXT = 25;

/**
 * Lists the corrections that real prompts get, for someone to label. It is the hard case: no paste is known
 * to be one, and there is no project to take names from. The history is the same person's earlier prompts.
 */
export async function benchRealPrompts(folder: string): Promise<void> {
  const dictionary = loadDictionary(DIST);
  const none = new Vocabulary([]);
  const counts = { prompts: 0, corrected: 0 };
  for (const prompts of await realPromptsIn(folder)) {
    const past = prompts.map((text) => ({ text, project: "", time: 0 }));
    for (const [i, input] of prompts.entries()) {
      counts.prompts++;
      if (isShellCommand(input)) continue;
      const suggestion = await suggest(
        { input, cursor: 0, options: { spelling: true }, project: "" },
        {
          deadline: (_, work) => work(),
          dictionary: () => dictionary,
          history: () => Promise.resolve(new History(past.slice(0, i))),
          projectWords: () => Promise.resolve({ names: none, contents: none }),
          gitNames: () => Promise.resolve([]),
          list: () => Promise.resolve([]),
          files: () => Promise.resolve([]),
          symbols: [],
        },
      );
      if (suggestion) counts.corrected++;
      for (const { start, end, text } of process.env.BENCH_VERBOSE ? (suggestion?.changes ?? []) : []) {
        const [before, after] = [
          input.slice(Math.max(0, start - CONTEXT), start),
          input.slice(end, end + CONTEXT),
        ];
        console.log(`${counts.prompts}\t${oneLine(`${before}[${input.slice(start, end)}→${text}]${after}`)}`);
      }
    }
  }
  console.log(
    `${counts.corrected} of ${counts.prompts} real prompts get a correction. BENCH_VERBOSE=1 lists them.`,
  );
}
