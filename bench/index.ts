import { benchKeystroke } from "./keystroke";
import { MissingData } from "./support/data";
import { benchTokens } from "./tokens";
import { benchFalseAlarms } from "./false-alarms";
import { benchTypos } from "./typos";

const TOPICS: Record<string, () => void | Promise<void>> = {
  tokens: benchTokens,
  keystroke: benchKeystroke,
  typos: benchTypos,
  "false-alarms": benchFalseAlarms,
};

async function bench(names: readonly string[]): Promise<void> {
  for (const name of names) {
    console.log(`\n# ${name}`);
    const run = TOPICS[name];
    try {
      if (!run) throw new MissingData(`The topics are ${Object.keys(TOPICS).join(", ")}.`);
      await run();
    } catch (error) {
      if (!(error instanceof MissingData)) throw error;
      console.error(`Not measured. ${error.message}`);
      process.exitCode = 1;
    }
  }
}

const asked = process.argv.slice(2);
void bench(asked.length > 0 ? asked : Object.keys(TOPICS));
