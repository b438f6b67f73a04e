import { statSync } from "node:fs";
import { VSIX } from "../scripts/paths";
import { benchBridge } from "./bridge";
import { benchCheck } from "./check";
import { benchClaims } from "./claims";
import { benchFalseAlarms } from "./false-alarms";
import { benchFolder } from "./folder";
import { benchGates } from "./gates";
import { benchImport } from "./import";
import { benchKeystroke } from "./keystroke";
import { benchMemory } from "./memory";
import { benchPlumbing } from "./plumbing";
import { benchPolicies } from "./policies";
import { benchRealText } from "./real-text";
import { benchReplay } from "./replay";
import { benchReview } from "./review";
import { benchScaling } from "./scaling";
import { benchSession } from "./session";
import { benchStream } from "./stream";
import { MissingData } from "./support/data";
import { runInRealParts } from "./support/processes";
import { benchTokens } from "./tokens";
import { benchTypos } from "./typos";
import { benchVale } from "./vale";

const words = process.argv.slice(2);
/** `real-text` takes the word after it. */
const [folder] = words.includes("real-text") ? words.splice(words.indexOf("real-text") + 1, 1) : [];

const TOPICS: Record<string, () => void | Promise<void>> = {
  tokens: benchTokens,
  keystroke: benchKeystroke,
  typos: benchTypos,
  "false-alarms": benchFalseAlarms,
  gates: benchGates,
  "real-text": () => benchRealText(folder),
  claims: benchClaims,
  vale: benchVale,
  import: benchImport,
  bridge: benchBridge,
  session: benchSession,
  plumbing: benchPlumbing,
  policies: benchPolicies,
  check: benchCheck,
  review: benchReview,
  stream: benchStream,
  scaling: benchScaling,
  memory: benchMemory,
  replay: benchReplay,
  folder: benchFolder,
  client: () => runInRealParts("client"),
  "first-text": () => runInRealParts("first-text"),
  editor: () => runInRealParts("editor"),
  vsix: () => console.log(`${(statSync(VSIX).size / 1e6).toFixed(2)} MB`),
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

void bench(words.length > 0 ? words : Object.keys(TOPICS));
